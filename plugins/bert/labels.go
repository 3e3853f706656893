package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tidings/plugins/sdk"
)

const (
	classifierArchitecture = "BertForSequenceClassification"
	oneLabelEach           = "single_label_classification"
)

// output is one of a classifier's logits, and its worth in a score.
type output struct {
	index int
	value float64
}

// withClasses returns the configuration of a classifier of these classes.
func (c config) withClasses(classes []sdk.Class) config {
	ids := map[string]int{}
	c.Architectures, c.Problem = []string{classifierArchitecture}, oneLabelEach
	c.LabelNames, c.LabelIDs, c.LabelValues = map[int]string{}, ids, nil
	for id, class := range classes {
		c.LabelNames[id], ids[class.Name] = class.Name, id
		c.LabelValues = append(c.LabelValues, class.Value)
	}
	return c
}

// labels returns the name of each logit. transformers saves none for its default pair.
func (c config) labels() []string {
	if len(c.LabelNames) == 0 {
		return []string{"LABEL_0", "LABEL_1"}
	}
	names := make([]string, len(c.LabelNames))
	for id := range names {
		names[id] = c.LabelNames[id]
	}
	return names
}

// outputs returns a classifier's outputs, most negative first. order is the
// user's list of its labels, or "" to go by the checkpoint.
func (c config) outputs(order string) ([]output, error) {
	names := c.labels()
	switch {
	case len(c.Architectures) > 0 && !slices.Contains(c.Architectures, classifierArchitecture):
		return nil, fmt.Errorf("it is a %s, not a classifier of texts; drop finetune=false to train it", c.Architectures[0])
	case len(names) < 2 || cmp.Or(c.Problem, oneLabelEach) != oneLabelEach:
		return nil, errors.New("its outputs are not a choice between two or more classes; drop finetune=false to train it")
	}

	values := c.LabelValues
	if order != "" {
		values = valuesFromOrder(names, strings.Split(order, ","))
	} else if len(values) != len(names) {
		values = valuesFromNames(names)
	}
	if values == nil {
		return nil, fmt.Errorf("the order of its labels (%s) is unclear; list each once, from most negative "+
			"to most positive, as --param labels=A,B", strings.Join(names, ", "))
	}
	outputs := make([]output, len(values))
	for index, value := range values {
		outputs[index] = output{index, value}
	}
	slices.SortStableFunc(outputs, func(a, b output) int { return cmp.Compare(a.value, b.value) })
	return outputs, nil
}

// valuesFromOrder spaces the labels evenly from -1 to +1. It returns nil unless order names each once.
func valuesFromOrder(names, order []string) []float64 {
	if len(order) != len(names) {
		return nil
	}
	values := make([]float64, len(names))
	for i, name := range names {
		rank := slices.IndexFunc(order, func(listed string) bool { return strings.TrimSpace(listed) == name })
		if rank < 0 {
			return nil
		}
		values[i] = 2*float64(rank)/float64(len(order)-1) - 1
	}
	return values
}

// valuesFromNames returns nil unless the names are distinct sentiments, on both sides of neutral.
func valuesFromNames(names []string) []float64 {
	var values []float64
	for _, name := range names {
		value, known := sentimentOf(name)
		if !known || slices.Contains(values, value) {
			return nil
		}
		values = append(values, value)
	}
	lowest, highest := slices.Min(values), slices.Max(values)
	if lowest >= 0 || highest <= 0 {
		return nil
	}
	for i := range values {
		values[i] /= max(-lowest, highest)
	}
	return values
}

// sentimentOf places a label from -2 to +2. Bare numbers are left out: 1 may be either end.
func sentimentOf(name string) (value float64, known bool) {
	switch strings.NewReplacer("_", " ", "-", " ").Replace(strings.ToLower(name)) {
	case "very negative", "1 star":
		return -2, true
	case "negative", "neg", "bearish", "2 stars", "负面", "负向", "消极", "利空":
		return -1, true
	case "neutral", "neu", "3 stars", "中性", "中立":
		return 0, true
	case "positive", "pos", "bullish", "4 stars", "正面", "正向", "积极", "利好":
		return 1, true
	case "very positive", "5 stars":
		return 2, true
	default:
		return 0, false
	}
}
