package study_test

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

func TestOneMoreDayRefitsNothingAndScoresOnlyWhatIsNew(t *testing.T) {
	past, _ := half2021().split(day("2021-06-16"))
	next, _ := half2021().split(day("2021-06-17"))
	l, plugin := newLab(t, past), learner(sdk.ReturnTarget, sdk.Shape{})
	l.run(plugin, spec())
	l.add(next)
	record, _ := l.run(plugin, spec())
	assert.Equal(t, []int{3, 3, len(next.texts) - len(past.texts)}, []int{record.Folds, record.Reused, record.Scored})
	assert.Len(t, plugin.fits, 3)
	assert.Equal(t, "2021-06-17", record.Last)
}

func TestOnlyWhatAFitDependsOnCausesARefit(t *testing.T) {
	lexicon := filepath.Join(t.TempDir(), "words.txt")
	require.NoError(t, os.WriteFile(lexicon, []byte("good"), 0o600))
	l, plugin := newLab(t, half2021()), learner(sdk.ReturnTarget, sdk.Shape{})
	plugin.plan.Outside = []sdk.Resource{{Kind: "lexicon", Name: "words", Files: []string{lexicon}}}
	reusedAfter := func(change func(*study.Spec)) int {
		s := spec()
		change(&s)
		record, _ := l.run(plugin, s)
		return record.Reused
	}
	assert.Zero(t, reusedAfter(func(*study.Spec) {}))
	scorings := len(plugin.scored)
	assert.Equal(t, 3, reusedAfter(func(s *study.Spec) { s.Name, s.Aggregate, s.Window = "other", "mean", 9 }))
	assert.Equal(t, 3, reusedAfter(func(s *study.Spec) { s.Params = map[string]any{"depth": "2"} }))
	assert.Len(t, plugin.scored, scorings)
	assert.Zero(t, reusedAfter(func(s *study.Spec) { s.Seed = 1 }))
	assert.Zero(t, reusedAfter(func(s *study.Spec) { s.Horizon = 2 }))
	assert.Zero(t, reusedAfter(func(s *study.Spec) { s.Params = map[string]any{"depth": 3} }))
	assert.Zero(t, reusedAfter(func(*study.Spec) { require.NoError(t, os.WriteFile(lexicon, []byte("bad"), 0o600)) }))
	assert.Zero(t, reusedAfter(func(*study.Spec) { plugin.plan.Precision = "bfloat16" }))
}

func TestAFailedRunStoresNoFactorAndResumesToTheSameResult(t *testing.T) {
	_, want := newLab(t, half2021()).run(learner(sdk.ReturnTarget, sdk.Shape{}), spec())
	l, plugin := newLab(t, half2021()), learner(sdk.ReturnTarget, sdk.Shape{})
	plugin.failAt = 3
	assert.EqualError(t, l.fail(plugin, spec()), "fold 3 of 3: out of memory")
	factors, err := l.workspace.Factors(t.Context())
	require.NoError(t, err)
	assert.Empty(t, factors)

	record, got := l.run(plugin, spec())
	assert.Equal(t, 2, record.Reused)
	assert.Equal(t, cells(want, market.Never), cells(got, market.Never))
}

func TestOlderDataDoesNotMoveTheFoldsOfAStoredRun(t *testing.T) {
	l, plugin := newLab(t, half2021()), learner(sdk.ReturnTarget, sdk.Shape{})
	l.run(plugin, spec())
	l.add(newWorld(3, "2020-11-01", "2020-12-20"))
	record, _ := l.run(plugin, spec())
	assert.Equal(t, "2021-01-01", record.Spec.Start)
	assert.Equal(t, "2021-04-01", record.Schedule[0].TestFrom)
}

func TestParametersLayerOverPresetAndDefaults(t *testing.T) {
	l, s := newLab(t, half2021()), spec()
	s.Preset, s.Params = "paper", map[string]any{"depth": "4"}
	record, _ := l.run(learner(sdk.ReturnTarget, sdk.Shape{}), s)
	assert.JSONEq(t, `{"depth":4,"mode":"slow"}`, string(record.Params))
}

func TestMistakesAreRefusedBeforeAnyFitWithTheirFix(t *testing.T) {
	w := half2021()
	l := newLab(t, w)
	stranger, early := w.texts[0], w.texts[0]
	stranger.Tickers, early.Published = []string{"Z"}, early.Published.AddDate(-1, 0, 0)
	l.addTexts("strangers", "", stranger)
	l.addTexts("early", "", early)
	l.addTexts("undated", "", corpus.Text{Title: "no time"})
	l.addTexts("few", "", w.texts[0], w.texts[300])
	for want, change := range map[string]func(*study.Spec){
		"lower --train-months":                    func(s *study.Spec) { s.TrainMonths = 6 },
		"no fold can be trained":                  func(s *study.Spec) { s.Texts = "few" },
		"the texts name Z":                        func(s *study.Spec) { s.Texts = "strangers" },
		"import prices for the texts' dates":      func(s *study.Spec) { s.Texts = "early" },
		"can only train":                          func(s *study.Spec) { s.Texts = "undated" },
		"this workspace has: early, few, news":    func(s *study.Spec) { s.Texts = "absent" },
		"have no labels":                          func(s *study.Spec) { s.TrainTexts, s.Target = "undated", "label" },
		"does not run on CUDA; pass --device cpu": func(s *study.Spec) { s.Device = "cuda" },
		`no parameter "width"; it has [depth`:     func(s *study.Spec) { s.Params = map[string]any{"width": 1} },
		"depth=0 is not valid":                    func(s *study.Spec) { s.Params = map[string]any{"depth": "0"} },
		"depth=deep is not valid":                 func(s *study.Spec) { s.Params = map[string]any{"depth": "deep"} },
		"mode=medium is not valid":                func(s *study.Spec) { s.Params = map[string]any{"mode": "medium"} },
		"it has [paper]":                          func(s *study.Spec) { s.Preset = "mine" },
		"--trade":                                 func(s *study.Spec) { s.Trade = "yesterday" },
		"only with --trade same-close":            func(s *study.Spec) { s.LeadMinutes = 30 },
		"--window does not apply":                 func(s *study.Spec) { s.Aggregate, s.Window = "none", 9 },
		"only with --target publication":          func(s *study.Spec) { s.Target, s.Adjust = "return", "raw" },
		"widen a return around publication":       func(s *study.Spec) { s.Target, s.Horizon = "publication", 2 },
		"--index does not apply":                  func(s *study.Spec) { s.Adjust, s.Index = "raw", "000300" },
		"tidings import index":                    func(s *study.Spec) { s.Index = "000300" },
		"keeps no text":                           func(s *study.Spec) { s.TextShare = 1e-9 },
		"--seed or --seeds":                       func(s *study.Spec) { s.Seed, s.Seeds = 1, []int64{2} },
		"only with --grid":                        func(s *study.Spec) { s.Choose = "once" },
		"--lead-minutes":                          func(s *study.Spec) { s.LeadMinutes = -30 },
	} {
		plugin, s := learner(sdk.ReturnTarget, sdk.Shape{}), spec()
		change(&s)
		assert.ErrorContains(t, l.fail(plugin, s), want)
		assert.Empty(t, plugin.fits, want)
	}
}

func TestAStudyFileIsReadStrictly(t *testing.T) {
	read := func(content string) ([]study.Spec, error) {
		parsed, err := study.Parse("study.toml", []byte(content), study.Shared{})
		return parsed.Runs, err
	}
	const run = "[[run]]\r\nplugin = 'spy'\r\ntexts = 'news'\r\n"
	specs, err := read("\ufeff" + run + "start = 2021-01-01\ntrain_months = 6\nparams = { depth = 3 }\n")
	require.NoError(t, err)
	assert.Equal(t, []study.Spec{{Model: study.Model{Plugin: "spy", Params: map[string]any{"depth": int64(3)}}, Texts: "news", Start: "2021-01-01", TrainMonths: 6}}, specs)

	_, err = read(run + "train_month = 6\n")
	assert.ErrorContains(t, err, "train_month")
	_, err = read(run + run)
	assert.ErrorContains(t, err, `two runs named "spy"`)

	parsed, err := study.Parse("study.toml", []byte(run+"[[run]]\nplugin = 'other'\ntrain_months = 120\ngrid = { depth = [1, 2] }"), study.Shared{Texts: "mine", TrainMonths: 6})
	require.NoError(t, err)
	assert.Equal(t, "news", parsed.Runs[0].Texts)
	assert.Equal(t, study.Spec{Model: study.Model{Plugin: "other"}, Texts: "mine", TrainMonths: 6, Grid: study.Grid{"depth": {int64(1), int64(2)}}}, parsed.Runs[1])
	_, err = study.Parse("study.toml", []byte(run), study.Shared{Texts: "mine"})
	assert.ErrorContains(t, err, "--texts would change nothing")
}

func TestClassifySplitsByWholeDaysAndKeepsRepeatsOutOfTheTest(t *testing.T) {
	w := newWorld(1, "2021-01-01", "2021-03-02") // 61 days of two texts
	repeat := w.texts[0]
	repeat.Published, repeat.Tickers = w.texts[121].Published, []string{"Z"}
	l, plugin := newLab(t, world{texts: append(w.texts, repeat)}), learner(sdk.ReturnTarget, sdk.Shape{Days: 5})
	result, err := l.runner(plugin).Classify(t.Context(), study.ClassifySpec{Model: study.Model{Plugin: "spy"}, Texts: "news"})
	require.NoError(t, err)
	assert.Equal(t, study.Part{Samples: 80, From: "2021-01-01", To: "2021-02-09"}, result.Train)
	assert.Equal(t, study.Part{Samples: 22, From: "2021-02-10", To: "2021-02-20"}, result.Validation.Part)
	assert.Equal(t, study.Part{Samples: 20, From: "2021-02-21", To: "2021-03-02"}, result.Test.Part)
	for _, d := range plugin.scored[0].Documents {
		assert.NotContains(t, plugin.fits[0].Documents, d)
	}

	_, err = l.runner(labelReader()).Classify(t.Context(), study.ClassifySpec{Model: study.Model{Plugin: "spy"}, Texts: "news"})
	assert.ErrorContains(t, err, "reads the labels")
}

func TestTextOlderThanASamplesWindowIsNoMatchForThePrices(t *testing.T) {
	l := newLab(t, world{half2021().bars, []corpus.Text{text("2020-12-15 09:00", "old", "")}})
	assert.ErrorContains(t, l.fail(learner(sdk.ReturnTarget, sdk.Shape{Days: 5}), spec()), "import prices for the texts' dates")
}

func TestARunReadsNoWordsOfTheTextsThatItHasScored(t *testing.T) {
	past, _ := half2021().split(day("2021-06-16"))
	next, _ := half2021().split(day("2021-06-17"))
	for _, shape := range []sdk.Shape{{}, {Days: 5}} {
		l := newLab(t, past)
		l.run(learner(sdk.ReturnTarget, shape), spec())
		db, err := sql.Open("sqlite", filepath.Join(l.workspace.Dir, "tidings.db"))
		require.NoError(t, err)
		_, err = db.Exec("UPDATE documents SET title = 'read again' WHERE published_at < ?", day("2021-06-10").Time().Unix())
		require.NoError(t, errors.Join(err, db.Close()))
		l.add(next)
		updated, values := l.run(learner(sdk.ReturnTarget, shape), spec())
		fresh, want := newLab(t, next).run(learner(sdk.ReturnTarget, shape), spec())
		assert.Equal(t, fmt.Sprint(want), fmt.Sprint(values))
		assert.Equal(t, []any{fresh.DataHash, fresh.LeftOut, fresh.Folds}, []any{updated.DataHash, updated.LeftOut, updated.Reused})
	}
}

func TestAShelfServesNothingFromBeforeAnImport(t *testing.T) {
	past, _ := half2021().split(day("2021-06-16"))
	l := newLab(t, past)
	runner := l.runner(learner(sdk.ReturnTarget, sdk.Shape{}))
	runner.Shelf = study.NewShelf()
	_, err := runner.Run(t.Context(), spec())
	require.NoError(t, err)
	l.add(half2021())
	shelved, err := runner.Run(t.Context(), spec())
	require.NoError(t, err)
	fresh, _ := newLab(t, half2021()).run(learner(sdk.ReturnTarget, sdk.Shape{}), spec())
	assert.Equal(t, []any{fresh.DataHash, fresh.Last, fresh.Samples}, []any{shelved.DataHash, shelved.Last, shelved.Samples})
}
