package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"tidings/plugins/internal/text"
)

// list is a file of phrases, one a line. Blank lines and lines that start with # are skipped.
type list struct {
	path, param string
	sense       sense // of every phrase, unless the file hasWeights
	hasWeights  bool
}

// entry is one line of a list.
type entry struct {
	sense
	phrase string
	tokens []string
}

// appendEntries parses the list's content.
func (l list) appendEntries(entries []entry, content string) ([]entry, error) {
	before := len(entries)
	err := text.EachLine(l.path, content, func(line string) error {
		e, err := l.parse(line)
		entries = append(entries, e)
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(entries) == before {
		return nil, fmt.Errorf("%s holds no terms; write one a line, or leave %s empty", l.path, l.param)
	}
	return entries, nil
}

func (l list) parse(line string) (entry, error) {
	e := entry{sense: l.sense, phrase: line}
	phrase, weight, hasWeight := cutWeight(line)
	switch {
	case hasWeight && l.hasWeights:
		e.phrase, e.weight = phrase, weight
	case hasWeight:
		return e, fmt.Errorf("ends in a weight; give this file as weights_file, not %s", l.param)
	case l.hasWeights:
		return e, errors.New(`has no weight; write a term and a number, as in "downgrade,-1", ` +
			"or start a heading with #")
	}
	if strings.ContainsAny(e.phrase, ",\t\r") {
		return e, errors.New("has too many columns; write one term a line")
	}
	for token := range text.Tokens(strings.Trim(e.phrase, `"`)) {
		e.tokens = append(e.tokens, token.Text)
	}
	if len(e.tokens) == 0 {
		return e, errors.New("has no term; add one or delete the line")
	}
	return e, nil
}

// cutWeight splits a line that ends in a comma, tab or space and then a finite number.
func cutWeight(line string) (phrase string, weight float64, found bool) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(",\t ，\u3000", r) }
	head := strings.TrimRightFunc(line, func(r rune) bool { return !isSeparator(r) })
	weight, err := strconv.ParseFloat(line[len(head):], 64)
	found = head != "" && err == nil && !math.IsNaN(weight) && !math.IsInf(weight, 0)
	return strings.TrimRightFunc(head, isSeparator), weight, found
}

// reconcile gives a phrase that is listed with several weights their mean, and returns such
// phrases. Published dictionaries have a few terms in both lists; those become neutral.
func reconcile(entries []entry) (disputed []string) {
	weights := map[string][]float64{}
	for _, e := range entries {
		if key := strings.Join(e.tokens, " "); !slices.Contains(weights[key], e.weight) {
			weights[key] = append(weights[key], e.weight)
			if len(weights[key]) == 2 {
				disputed = append(disputed, e.phrase)
			}
		}
	}
	for i, e := range entries {
		listed := weights[strings.Join(e.tokens, " ")]
		entries[i].weight = 0
		for _, weight := range listed {
			entries[i].weight += weight / float64(len(listed))
		}
	}
	return disputed
}
