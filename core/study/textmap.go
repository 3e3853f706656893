package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"tidings/core/corpus"
	"tidings/core/revision"
	"tidings/core/tally"
	"tidings/plugins/sdk"
)

// The number of texts on a map.
const (
	DefaultMapped = 500
	fewestMapped  = 3
	mostMapped    = 5000
)

// TextMap lays texts out by the first two principal components of a model's vectors for them.
type TextMap struct {
	Run      string       `json:"run"`
	Fold     int          `json:"fold" doc:"0 for a plugin that does not train"`
	Texts    []MappedText `json:"texts"`
	Variance [2]float64   `json:"variance" doc:"Each axis's share of the vectors' variance"`
	LeftOut  tally.Counts `json:"left_out"`
	Warnings []string     `json:"warnings"`
}

// MappedText is one dot of a TextMap.
type MappedText struct {
	Text     string  `json:"text"`
	X        float64 `json:"x" doc:"It rises with the score"`
	Y        float64 `json:"y"`
	Score    float64 `json:"score" doc:"Of several seeds, the first's"`
	Label    string  `json:"label,omitempty"`
	Polarity float64 `json:"polarity" doc:"The label's, from -1 to 1"`
	Wrong    bool    `json:"wrong" doc:"The model would give it another label"`
}

// MapRun maps at most count of the texts that one fold of a run scored out of sample; fold 0 is the latest.
// It leaves out a locked period, since a label may have been made from later returns.
func (r Runner) MapRun(ctx context.Context, record Record, fold, count int) (TextMap, error) {
	f, err := record.Fitted(fold)
	if err := cmp.Or(r.checkMappable(count), err); err != nil {
		return TextMap{}, err
	}
	_, scores, scoresErr := r.Workspace.RunScores(ctx, record.Name)
	texts, textsErr := r.Workspace.Corpus(ctx, f.spec.Texts)
	locks, err := r.Workspace.Locks(ctx)
	if err := cmp.Or(scoresErr, textsErr, err); err != nil {
		return TextMap{}, err
	}
	type subject struct {
		document int64
		ticker   string
	}
	scored, locked, lock := map[subject]bool{}, 0, locks.Closed()
	for _, score := range scores {
		switch {
		case score.Fold != f.Fold:
		case lock != nil && score.Date >= lock.From:
			locked++
		default:
			scored[subject{score.Document, score.Ticker}] = true
		}
	}
	if len(scored) < fewestMapped && locked > 0 {
		return TextMap{}, fmt.Errorf("the texts to map are in the period locked from %s; choose an earlier --fold", lock.From)
	}
	mentions := slices.DeleteFunc(texts.Mentions, func(m corpus.Mention) bool { return !scored[subject{m.ID, m.Ticker}] })
	drawn, err := r.mapTexts(ctx, f, mentions, count)
	drawn.LeftOut.Add("texts in the locked period", locked)
	return drawn, err
}

// MapClassifier maps at most count of a classifier's test texts.
func (r Runner) MapClassifier(ctx context.Context, record Record, count int) (TextMap, error) {
	f, fittedErr := record.Fitted(0)
	c, predictions, err := storedClassifier(ctx, r.Workspace, record.Name)
	if err := cmp.Or(r.checkMappable(count), fittedErr, err); err != nil {
		return TextMap{}, err
	}
	tested := map[int64]bool{}
	for _, p := range predictions {
		tested[p.Document] = tested[p.Document] || p.Side == testSide
	}
	texts, err := r.Workspace.Corpus(ctx, c.Spec.TestCorpus())
	if err != nil {
		return TextMap{}, err
	}
	return r.mapTexts(ctx, f, slices.DeleteFunc(texts.Mentions, func(m corpus.Mention) bool { return !tested[m.ID] }), count)
}

// mapTexts maps at most count of the texts of a store.Corpus, or DefaultMapped for 0. Their content decides which.
func (r Runner) mapTexts(ctx context.Context, f Fitted, mentions []corpus.Mention, count int) (TextMap, error) {
	if err := r.checkMappable(count); err != nil {
		return TextMap{}, err
	}
	m, err := r.reopen(ctx, f)
	if err != nil {
		return TextMap{}, err
	}
	drawn := TextMap{Run: f.Name, Fold: f.Fold, LeftOut: tally.Counts{}, Warnings: m.changesSince(f.Name, f.Identity)}
	byContent := slices.SortedFunc(slices.Values(mentions), func(a, b corpus.Mention) int { return cmp.Or(a.Content.Compare(b.Content), a.Compare(b)) })
	distinct := slices.CompactFunc(byContent, func(a, b corpus.Mention) bool { return a.Content == b.Content })
	chosen := distinct[:min(len(distinct), cmp.Or(count, DefaultMapped))]
	drawn.LeftOut.Add("repeats", len(mentions)-len(distinct))
	drawn.LeftOut.Add("texts beyond the number asked for", len(distinct)-len(chosen))
	if err := r.Workspace.AddWords(ctx, chosen); err != nil {
		return TextMap{}, err
	}
	samples := make([]sample, len(chosen))
	for i, mention := range chosen {
		if readsReports(m.plan, f.spec) {
			mention = revision.Masked(mention)
		}
		samples[i].items = []item{{text: newText(mention, m.plan)}}
	}
	m.embed = true
	scores, err := m.ask(ctx, f.Fits[0], samples, m.report)
	if err != nil {
		return TextMap{}, err
	}
	var vectors [][]float32
	polarities := polaritiesOf(mentions)
	for i, score := range scores {
		if score.Abstain {
			drawn.LeftOut.Add("texts on which the plugin abstained", 1)
			continue
		}
		t := samples[i].latest()
		dot := MappedText{Text: t.view.Text(), Score: score.Value}
		if t.Label != nil {
			dot.Label, dot.Polarity = t.Label.Text, t.Label.Polarity
			dot.Wrong = answerOf(score, polarities) != dot.Polarity
		}
		drawn.Texts, vectors = append(drawn.Texts, dot), append(vectors, score.Embedding)
	}
	err = drawn.project(vectors)
	return drawn, err
}

func (r Runner) checkMappable(count int) error {
	if plugin := r.Plugin.Description(); !plugin.Embeds {
		return fmt.Errorf("%s gives texts no vectors, so it has no map; map a run of a plugin that does, such as bert", plugin.Name)
	}
	if count != 0 && (count < fewestMapped || count > mostMapped) {
		return fmt.Errorf("a map holds %d to %d texts, not %d; change --count", fewestMapped, mostMapped, count)
	}
	return nil
}

func polaritiesOf(mentions []corpus.Mention) (polarities []float64) {
	for _, m := range mentions {
		if m.Label != nil && !slices.Contains(polarities, m.Label.Polarity) {
			polarities = append(polarities, m.Label.Polarity)
		}
	}
	slices.Sort(polarities)
	return polarities
}

// answerOf returns the polarity of the likeliest class or, if the classes are not the labels, the one nearest the score.
func answerOf(score sdk.Score, polarities []float64) float64 {
	if len(score.Probabilities) == len(polarities) {
		return polarities[floats.MaxIdx(score.Probabilities)]
	}
	return slices.MinFunc(polarities, func(a, b float64) int { return cmp.Compare(math.Abs(a-score.Value), math.Abs(b-score.Value)) })
}

// project places the texts by their vectors.
func (t *TextMap) project(vectors [][]float32) error {
	if len(vectors) < fewestMapped {
		return fmt.Errorf("a map needs at least %d different texts with a score, and there are %d; choose another --fold", fewestMapped, len(vectors))
	}
	width := len(vectors[0])
	var values []float64
	for _, vector := range vectors {
		for _, value := range vector {
			values = append(values, float64(value))
		}
	}
	if width < 2 || len(values) != width*len(vectors) || !finite(floats.Sum(values)) {
		return errors.New("the plugin's vectors are missing, uneven or not finite; its fit may have diverged")
	}
	x := mat.NewDense(len(vectors), width, values)
	var components stat.PC
	if !components.PrincipalComponents(x, nil) || floats.Sum(components.VarsTo(nil)) == 0 {
		return errors.New("the model gives every text the same vector, so there is nothing to map; its fit may have diverged")
	}
	var axes, places mat.Dense
	components.VectorsTo(&axes)
	places.Mul(x, axes.Slice(0, width, 0, 2))
	xs, ys, scores := mat.Col(nil, 0, &places), mat.Col(nil, 1, &places), make([]float64, len(vectors))
	for i, text := range t.Texts {
		scores[i] = text.Score
	}
	variances, sign := components.VarsTo(nil), math.Copysign(1, stat.Covariance(xs, scores, nil))
	t.Variance = [2]float64{variances[0] / floats.Sum(variances), variances[1] / floats.Sum(variances)}
	centreX, centreY := stat.Mean(xs, nil), stat.Mean(ys, nil)
	for i := range t.Texts {
		t.Texts[i].X, t.Texts[i].Y = sign*(xs[i]-centreX), ys[i]-centreY
	}
	return nil
}
