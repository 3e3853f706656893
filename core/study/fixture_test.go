package study_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

// spy is a plugin that records its jobs. Its model is a digest of all that it
// was taught, so any change in a training set changes every score.
type spy struct {
	plan   sdk.Plan
	fits   []sdk.FitJob
	scored []sdk.ScoreJob
	// failAt makes that fit fail, counting from 1.
	failAt int
	// accounts are its answers to Explain, in turn.
	accounts  []sdk.Explanation
	explained sdk.ExplainJob
}

type spyParams struct {
	Depth int    `json:"depth" minimum:"1"`
	Mode  string `json:"mode" enum:"fast,slow"`
}

func (s *spy) Description() sdk.Description {
	return sdk.Description{Name: "spy", Explains: len(s.accounts) > 0, Schema: sdk.SchemaOf(spyParams{Depth: 2, Mode: "fast"}), Presets: []sdk.Preset{{Name: "paper", Params: []byte(`{"mode":"slow","depth":9}`)}}}
}

func (*spy) Executable() string { return "fixture_test.go" }

func (s *spy) Plan(context.Context, json.RawMessage, string) (sdk.Plan, error) { return s.plan, nil }

func (s *spy) Fit(_ context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	if s.fits = append(s.fits, job); len(s.fits) == s.failAt {
		return nil, fmt.Errorf("out of memory")
	}
	lesson := corpus.DigestOf(fmt.Sprint(job.Documents, job.Train, job.Validation, job.Classes))
	return nil, os.WriteFile(filepath.Join(job.Artifact, "model"), lesson[:], 0o600)
}

func (s *spy) Score(_ context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	s.scored = append(s.scored, job)
	lesson, _ := os.ReadFile(filepath.Join(job.Artifact, "model"))
	scores := make([]sdk.Score, len(job.Samples))
	for i, sample := range job.Samples {
		for _, item := range sample.Items {
			d := job.Documents[item.Document]
			scores[i].Value += d.Label + d.Revision
			if lesson != nil {
				scores[i].Value += float64(corpus.DigestOf(string(lesson), d.Title, fmt.Sprint(item.DaysAgo))[0])
			}
		}
	}
	return scores, nil
}

func (s *spy) Explain(_ context.Context, job sdk.ExplainJob) (answer []sdk.Explanation, _ error) {
	s.explained, answer, s.accounts = job, s.accounts[:1], s.accounts[1:]
	return answer, nil
}

func learner(target sdk.TargetKind, shape sdk.Shape) *spy {
	return &spy{plan: sdk.Plan{Fields: []sdk.Field{sdk.Title}, Shape: shape, Target: sdk.Target{Kind: target, Horizon: 3}}}
}

func labelReader() *spy { return &spy{plan: sdk.Plan{Fields: []sdk.Field{sdk.Label}}} }

func day(text string) market.Date {
	d, err := market.ParseDate(text)
	if err != nil {
		panic(err)
	}
	return d
}

// world is weekday prices of four stocks, and two labelled texts a day at any hour.
type world struct {
	bars  []market.Bar
	texts []corpus.Text
}

func newWorld(seed uint64, from, to string) world {
	var w world
	random := rand.New(rand.NewPCG(seed, 0))
	tickers := []string{"A", "B", "C", "D"}
	for d := day(from); d <= day(to); d++ {
		if weekday := d.Time().Weekday(); weekday != time.Saturday && weekday != time.Sunday {
			for _, ticker := range tickers {
				bar := market.NewBar(d, ticker)
				bar.Values[market.Open], bar.Values[market.Close] = 10+random.Float64(), 10+random.Float64()
				w.bars = append(w.bars, bar)
			}
		}
		for range 2 {
			at, ticker := market.China.At(d, random.IntN(24)), tickers[random.IntN(len(tickers))]
			w.texts = append(w.texts, corpus.Text{
				Published: at, Tickers: []string{ticker}, Label: fmt.Sprint(random.IntN(2)),
				Title: fmt.Sprint(at.Format(time.RFC3339), " ", ticker, " ", random.Int()),
			})
		}
	}
	return w
}

// published reads the time back from the title of a world's text.
func published(t *testing.T, d sdk.Document) time.Time {
	t.Helper()
	at, err := time.Parse(time.RFC3339, d.Title[:25])
	require.NoError(t, err)
	return at
}

// lab is a workspace.
type lab struct {
	*testing.T
	workspace *store.Workspace
}

func newLab(t *testing.T, w world) lab {
	t.Helper()
	workspace, err := store.Open(t.Context(), t.TempDir())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, workspace.Close()) })
	l := lab{t, workspace}
	l.add(w)
	return l
}

func put[T any](l lab, name string, rows []T, open func(*store.Import) (store.Writer[T], error)) {
	_, err := l.workspace.Import(l.Context(), store.ImportOptions{Name: name}, func(im *store.Import) error {
		writer, err := open(im)
		require.NoError(l, err)
		for _, row := range rows {
			require.NoError(l, writer.Add(store.Origin{}, row))
		}
		return writer.Finish()
	})
	require.NoError(l, err)
}

func (l lab) add(w world) {
	put(l, "", w.bars, (*store.Import).Prices)
	l.addTexts("news", "", w.texts...)
}

func (l lab) addTexts(name, labelKnown string, texts ...corpus.Text) {
	known, err := corpus.ParseKnown(labelKnown)
	require.NoError(l, err)
	put(l, name, texts, func(im *store.Import) (store.Writer[corpus.Text], error) {
		return im.Texts(store.LabelOptions{Known: known})
	})
}

func (l lab) runner(plugin study.Plugin) study.Runner {
	return study.Runner{Workspace: l.workspace, Plugin: plugin, Report: func(study.Progress) {}}
}

// spec trains on three months of "news" and tests on one.
func spec() study.Spec {
	return study.Spec{Model: study.Model{Plugin: "spy"}, Texts: "news", TrainMonths: 3, TestMonths: 1}
}

func (l lab) run(plugin study.Plugin, spec study.Spec) (study.Record, market.Panel) {
	l.Helper()
	record, err := l.runner(plugin).Run(l.Context(), spec)
	require.NoError(l, err)
	_, values, err := l.workspace.Factor(l.Context(), record.Name)
	require.NoError(l, err)
	return record, values
}

func (l lab) fail(plugin study.Plugin, spec study.Spec) error {
	_, err := l.runner(plugin).Run(l.Context(), spec)
	return err
}
