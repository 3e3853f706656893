package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"tidings/core/corpus"
	"tidings/core/evaluate"
	"tidings/core/market"
	"tidings/core/tally"
	"tidings/plugins/sdk"
)

// DefaultSplit is the first paper's division into training, validation and test.
const DefaultSplit = "4:1:1"

// ClassifySpec describes a test of how well a plugin predicts a corpus's labels.
type ClassifySpec struct {
	Model
	Texts string
	Split string
}

// Classification is the result of such a test.
type Classification struct {
	Identity
	Texts      string        `json:"texts"`
	Seed       int64         `json:"seed"`
	Synthetic  bool          `json:"synthetic"`
	Classes    []sdk.Class   `json:"classes"`
	Train      Part          `json:"train"`
	Validation Part          `json:"validation"`
	Test       TestPart      `json:"test"`
	Artifact   string        `json:"artifact,omitempty"`
	Reused     bool          `json:"reused"`
	Findings   []sdk.Finding `json:"findings,omitempty"`
	FitSeconds float64       `json:"fit_seconds"`
	Seconds    float64       `json:"seconds"`
	LeftOut    tally.Counts  `json:"left_out"`
}

// Part is one side of a split. The dates are empty for undated texts.
type Part struct {
	Samples int    `json:"samples"`
	From    string `json:"from,omitempty"`
	To      string `json:"to,omitempty"`
}

// TestPart is the held-out part and how the plugin did on it.
type TestPart struct {
	Part
	evaluate.ClassMetrics
	// Abstained counts the texts without an opinion, which are given the commonest training class.
	Abstained int `json:"abstained"`
}

// Classify splits a labelled corpus in time order, fits on the first parts and
// measures the last. Each text appears once, and no day is divided.
func (r Runner) Classify(ctx context.Context, spec ClassifySpec) (Classification, error) {
	started := time.Now()
	shares, err := parseSplit(cmp.Or(spec.Split, DefaultSplit))
	if err := errors.Join(err, spec.check()); err != nil {
		return Classification{}, err
	}
	settings, err := r.Workspace.Settings(ctx)
	if err != nil {
		return Classification{}, err
	}
	mentions, err := r.Workspace.Mentions(ctx, spec.Texts)
	if err != nil {
		return Classification{}, err
	}
	if !slices.ContainsFunc(mentions, func(m corpus.Mention) bool { return m.Label != nil }) {
		return Classification{}, errNoLabels(spec.Texts)
	}
	m, err := r.prepare(ctx, spec.Model)
	if err != nil {
		return Classification{}, err
	}
	if slices.Contains(m.plan.Fields, sdk.Label) {
		return Classification{}, fmt.Errorf("%s reads the labels, so it cannot be tested on predicting them", spec.Plugin)
	}
	if slices.Contains(m.plan.Fields, sdk.Revision) {
		return Classification{}, fmt.Errorf("%s scores revisions and not texts, so it predicts no label", spec.Plugin)
	}
	if m.plan.Reports {
		mask(mentions)
	}
	result := Classification{Identity: m.Identity, Texts: spec.Texts, Seed: spec.Seed, Synthetic: settings.Synthetic, LeftOut: tally.Counts{}}
	examples := distinctExamples(mentions, m.plan, settings.Market, &result.LeftOut)
	cut := func(share float64) int { return dayBoundary(examples, int(math.Round(share*float64(len(examples))))) }
	first, second := cut(shares[0]), cut(shares[0]+shares[1])
	set, err := newTrainingSet(examples[:first], examples[first:second], byLabel, spec.Model, &result.LeftOut)
	if err != nil {
		return result, fmt.Errorf("%q cannot be split %s by date: %w; import more labelled texts, over more days", spec.Texts, cmp.Or(spec.Split, DefaultSplit), err)
	}
	_, classOf := byLabel(set.train)
	test := withClasses(examples[second:], classOf)
	result.LeftOut.Add("test labels that training lacks", len(examples)-second-len(test))
	if len(test) == 0 {
		return result, fmt.Errorf("no text of %q is left to test on; give the last part of --split a larger share", spec.Texts)
	}
	result.Classes, result.Train, result.Validation, result.Test.Part = set.classes, partOf(set.train), partOf(set.validation), partOf(test)
	err = m.measure(ctx, set, test, &result)
	result.Seconds = time.Since(started).Seconds()
	return result, err
}

func parseSplit(split string) (shares [3]float64, err error) {
	parts, total := strings.Split(split, ":"), 0.0
	for i := range shares {
		if len(parts) == len(shares) {
			shares[i], _ = strconv.ParseFloat(parts[i], 64)
		}
		if shares[i] <= 0 || !finite(shares[i]) {
			return shares, fmt.Errorf("--split %q should be three positive shares, such as %s", split, DefaultSplit)
		}
		total += shares[i]
	}
	return [3]float64{shares[0] / total, shares[1] / total, shares[2] / total}, nil
}

// distinctExamples keeps the earliest labelled copy of each text, dated by its local day.
func distinctExamples(mentions []corpus.Mention, plan sdk.Plan, m market.Market, leftOut *tally.Counts) []example {
	seen := map[corpus.Digest]bool{}
	var texts []*text
	for _, mention := range mentions {
		t := newText(mention, plan.Fields)
		switch {
		case t.Label == nil:
			leftOut.Add("texts without a label", 1)
		case filtered(t.Title, plan):
			leftOut.Add(reasonFiltered, 1)
		case seen[t.digest]:
			leftOut.Add("texts that repeat an earlier one", 1)
		default:
			seen[t.digest] = true
			if available := t.AvailableAt(); !available.IsZero() {
				t.arrival.Counted = market.DateOf(available.In(m.Zone()))
			}
			texts = append(texts, t)
		}
	}
	return labelExamples(makeSamples(texts, sdk.Shape{}, nil), m, leftOut)
}

func partOf(examples []example) Part {
	part := Part{Samples: len(examples)}
	if first, last := examples[0].day, examples[len(examples)-1].day; first != undated {
		part.From, part.To = first.String(), last.String()
	}
	return part
}

// measure fits the model if it trains, and scores the test examples.
func (m *model) measure(ctx context.Context, set trainingSet, test []example, result *Classification) error {
	key, trains := "", m.plan.Target.Kind != sdk.NoTarget
	if trains {
		var fit FitRecord
		var err error
		if key, fit, result.Reused, err = m.fit(ctx, set); err != nil {
			return err
		}
		result.Artifact, result.Findings, result.FitSeconds = m.Workspace.ArtifactDir(key), fit.Findings, fit.Seconds
	}
	samples, truth := make([]sample, len(test)), make([]int, len(test))
	for i, e := range test {
		samples[i], truth[i] = e.sample, e.class
	}
	scores, err := m.ask(ctx, key, samples, m.report)
	if err != nil {
		return err
	}
	priors := make([]float64, len(set.classes))
	for _, e := range set.train {
		priors[e.class] += 1 / float64(len(set.train))
	}
	predicted, affinities := make([]int, len(test)), make([][]float64, len(test))
	for i, score := range scores {
		if score.Abstain {
			result.Test.Abstained++
			score = sdk.Score{Probabilities: priors}
		}
		affinities[i] = score.Probabilities
		if !trains || len(score.Probabilities) != len(priors) {
			affinities[i] = nearness(score.Value, set.classes)
		}
		predicted[i] = likeliest(affinities[i], priors)
		if scores[i].Abstain {
			predicted[i] = likeliest(priors, priors)
		}
	}
	result.Test.ClassMetrics = evaluate.Classes(truth, predicted, affinities)
	return nil
}

// nearness stands in for probabilities: the nearer a class's value to the
// score, the likelier. The end classes also take every score beyond them.
func nearness(score float64, classes []sdk.Class) []float64 {
	near := make([]float64, len(classes))
	for k, class := range classes {
		near[k] = -math.Abs(score - class.Value)
	}
	last := len(classes) - 1
	near[0], near[last] = classes[0].Value-score, score-classes[last].Value
	return near
}

// likeliest returns the class of highest affinity; the commoner class wins a tie.
func likeliest(affinities, priors []float64) int {
	best := 0
	for k := range affinities {
		if cmp.Or(cmp.Compare(affinities[k], affinities[best]), cmp.Compare(priors[k], priors[best])) > 0 {
			best = k
		}
	}
	return best
}
