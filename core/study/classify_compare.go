package study

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"tidings/core/corpus"
	"tidings/core/evaluate"
	"tidings/core/store"
	"tidings/plugins/sdk"
)

// Rivalry sets classifiers side by side on the test texts that all of them have.
type Rivalry struct {
	Samples     int              `json:"samples" doc:"The shared test texts"`
	Classifiers []Classification `json:"classifiers"`
	Shared      []Standing       `json:"shared" doc:"One for each classifier"`
	Pairs       []Duel           `json:"pairs"`
}

// Standing is how a classifier does on the shared texts.
type Standing struct {
	Name string `json:"name"`
	evaluate.ClassMetrics
}

// Duel compares two classifiers. The first is the more accurate.
type Duel struct {
	First  string `json:"first"`
	Second string `json:"second"`
	evaluate.AccuracyGap
	Adjusted float64 `json:"adjusted_p" doc:"P times the number of pairs, at most 1"`
}

// CompareClassifiers measures stored classifiers on their shared test texts.
func CompareClassifiers(ctx context.Context, workspace *store.Workspace, names []string) (r Rivalry, err error) {
	type labelled struct {
		wording corpus.Digest
		class   int8
	}
	if len(names) == 0 {
		return r, errors.New("name at least one classifier")
	}
	tests, testers := make([][]store.Prediction, len(names)), map[labelled]int{}
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return r, fmt.Errorf("%q is named twice", name)
		}
		c, predictions, err := currentClassifier(ctx, workspace, name)
		if err != nil {
			return r, err
		}
		r.Classifiers = append(r.Classifiers, c)
		if first := r.Classifiers[0]; !slices.EqualFunc(c.Classes, first.Classes, func(a, b sdk.Class) bool { return a.Value == b.Value }) {
			return r, fmt.Errorf("%q has the classes %q and %q has %q, so they cannot be compared", first.Name, first.ClassNames(), c.Name, c.ClassNames())
		}
		tests[i] = slices.DeleteFunc(predictions, func(p store.Prediction) bool { return !isTested(p) })
		for _, p := range tests[i] {
			testers[labelled{p.Wording, p.Imported}]++
		}
	}
	var truth []int
	answers := make([][]int, len(names))
	for i, c := range r.Classifiers {
		shared := slices.DeleteFunc(tests[i], func(p store.Prediction) bool { return testers[labelled{p.Wording, p.Imported}] < len(names) })
		if r.Samples = len(shared); r.Samples == 0 {
			return r, fmt.Errorf("%q have no test text in common; classify with the same --texts, --test-texts, --split and --order", names)
		}
		slices.SortFunc(shared, func(a, b store.Prediction) int { return a.Wording.Compare(b.Wording) })
		var affinities [][]float64
		truth, answers[i], affinities = c.columns(shared)
		r.Shared = append(r.Shared, Standing{c.Name, evaluate.Classes(truth, answers[i], affinities)})
	}
	r.Pairs = r.duels(truth, answers)
	return r, nil
}

func (r Rivalry) duels(truth []int, answers [][]int) []Duel {
	duels, pairs := []Duel{}, float64(len(answers)*(len(answers)-1)/2)
	for i := range answers {
		for j := i + 1; j < len(answers); j++ {
			first, second := i, j
			if r.Shared[j].Accuracy > r.Shared[i].Accuracy {
				first, second = j, i
			}
			gap := evaluate.CompareAccuracy(truth, answers[first], answers[second])
			duels = append(duels, Duel{r.Shared[first].Name, r.Shared[second].Name, gap, min(1, gap.P*pairs)})
		}
	}
	return duels
}
