package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"tidings/core/evaluate"
	"tidings/core/store"
)

const (
	mistakesKept = 15
	sourcesKept  = 12
	// shortestBand is the length, in characters, up to which texts are one group. Each further group doubles it.
	shortestBand, longestBand = 16, 2048
)

// ScoredPart is a held-out part and how the plugin did on it, by the imported labels.
type ScoredPart struct {
	Part
	evaluate.ClassMetrics
	// Abstained counts the texts without an opinion, which are given the commonest training class.
	Abstained int `json:"abstained"`
}

// TestPart is the part that no choice has seen.
type TestPart struct {
	ScoredPart
	Digest      string                `json:"digest" doc:"Of the test texts"`
	Majority    float64               `json:"majority" doc:"The accuracy of always answering the commonest training class"`
	ROC         [][]float64           `json:"roc" doc:"By class, the true positive rate at each whole percent of false positives; empty where there is no curve"`
	Calibration *evaluate.Calibration `json:"calibration,omitempty"`
	ByLength    []TextGroup           `json:"by_length"`
	BySource    []TextGroup           `json:"by_source" doc:"Empty if no text names its source"`
	Mistakes    []Verdict             `json:"mistakes" doc:"The most confident first"`
	Corrected   *Corrected            `json:"corrected,omitempty" doc:"As the corrections stand at the time of asking"`
}

// TextGroup is how the plugin did on some of the test texts.
type TextGroup struct {
	Name     string         `json:"name"`
	Samples  int            `json:"samples"`
	Accuracy float64        `json:"accuracy"`
	Interval evaluate.Range `json:"interval"`
	MacroF1  float64        `json:"macro_f1"`
}

// Corrected is the accuracy if the user's labels of test texts are believed. They were
// given in sight of a model's answers, so it is optimistic and never the test figure.
type Corrected struct {
	Labels   int     `json:"labels"`
	Accuracy float64 `json:"accuracy"`
}

// measure fills in the figures of the held-out parts.
func (c *Classification) measure(validation, test []predicted, commonest int) {
	unlabelled := func(p predicted) bool { return p.Imported < 0 }
	validation, test = slices.DeleteFunc(validation, unlabelled), slices.DeleteFunc(test, unlabelled)
	c.Validation, c.Test.ScoredPart = c.scored(c.Validation.Part, validation), c.scored(c.Test.Part, test)
	truth, answers, affinities := c.columns(predictionsOf(test))
	c.Test.Majority = float64(c.Test.PerClass[commonest].Support) / float64(len(test))
	for class := range c.Classes {
		c.Test.ROC = append(c.Test.ROC, evaluate.ROC(class, truth, affinities))
	}
	if c.Probabilistic {
		c.Test.Calibration = new(evaluate.Calibrate(truth, answers, affinities))
	}
	c.Test.ByLength, c.Test.BySource = c.byLength(test), c.bySource(test)
	c.Test.Mistakes = c.mistakes(test)
}

func predictionsOf(texts []predicted) []store.Prediction {
	predictions := make([]store.Prediction, len(texts))
	for i, t := range texts {
		predictions[i] = t.Prediction
	}
	return predictions
}

func (c *Classification) columns(predictions []store.Prediction) (truth, answers []int, affinities [][]float64) {
	for _, p := range predictions {
		truth, answers = append(truth, int(p.Imported)), append(answers, int(p.Predicted))
		affinities = append(affinities, p.Affinities[:len(c.Classes)])
	}
	return truth, answers, affinities
}

func (c *Classification) scored(part Part, texts []predicted) ScoredPart {
	s := ScoredPart{Part: part}
	s.Samples = len(texts) // those with an imported label
	if len(texts) > 0 {
		s.ClassMetrics = evaluate.Classes(c.columns(predictionsOf(texts)))
	}
	for _, t := range texts {
		if t.Abstained {
			s.Abstained++
		}
	}
	return s
}

func (c *Classification) group(name string, texts []predicted) TextGroup {
	m := c.scored(Part{}, texts)
	return TextGroup{name, len(texts), m.Accuracy, m.Interval, m.MacroF1}
}

func (c *Classification) byLength(texts []predicted) (groups []TextGroup) {
	bands := map[int][]predicted{}
	for _, t := range texts {
		length, band := utf8.RuneCountInString(contentOf(t.Title, t.Body)), shortestBand
		for band < length && band <= longestBand {
			band *= 2
		}
		bands[band] = append(bands[band], t)
	}
	for _, band := range slices.Sorted(maps.Keys(bands)) {
		name := fmt.Sprintf("%d to %d", band/2+1, band)
		if band == shortestBand {
			name = fmt.Sprint("up to ", band)
		} else if band > longestBand {
			name = fmt.Sprint("over ", longestBand)
		}
		groups = append(groups, c.group(name, bands[band]))
	}
	return groups
}

// bySource has the commonest sources first, and the rarest together.
func (c *Classification) bySource(texts []predicted) []TextGroup {
	sources := map[string][]predicted{}
	for _, t := range texts {
		sources[t.Source] = append(sources[t.Source], t)
	}
	groups := []TextGroup{}
	if len(sources[""]) == len(texts) {
		return groups
	}
	names := slices.SortedFunc(maps.Keys(sources), func(a, b string) int { return cmp.Or(len(sources[b])-len(sources[a]), cmp.Compare(a, b)) })
	var rest []predicted
	for i, name := range names {
		if i < sourcesKept || len(names) == sourcesKept+1 {
			groups = append(groups, c.group(cmp.Or(name, "(none)"), sources[name]))
		} else {
			rest = append(rest, sources[name]...)
		}
	}
	if rest != nil {
		groups = append(groups, c.group(fmt.Sprintf("(%d others)", len(names)-sourcesKept), rest))
	}
	return groups
}

func (c *Classification) mistakes(texts []predicted) []Verdict {
	const longestQuoted = 160
	wrong := slices.DeleteFunc(slices.Clone(texts), func(t predicted) bool { return !isMistake(t.Prediction) })
	slices.SortStableFunc(wrong, func(a, b predicted) int { return cmp.Compare(c.confidence(b.Prediction), c.confidence(a.Prediction)) })
	verdicts := []Verdict{}
	for _, t := range wrong[:min(len(wrong), mistakesKept)] {
		v := c.verdict(t.Prediction, t.Text, nil)
		if quoted := []rune(v.Text); len(quoted) > longestQuoted {
			v.Text = string(quoted[:longestQuoted]) + "…"
		}
		verdicts = append(verdicts, v)
	}
	return verdicts
}

func isTested(p store.Prediction) bool { return p.Side == testSide && p.Imported >= 0 }

func isMistake(p store.Prediction) bool {
	return p.Imported >= 0 && p.Predicted != p.Imported && !p.Abstained
}
