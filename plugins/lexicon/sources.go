package main

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tidings/plugins/internal/bounded"
	"tidings/plugins/sdk"
)

//go:embed lists/*.txt
var builtInLists embed.FS

// builtInDate is the day the built-in lists last changed: the last they could have seen.
const builtInDate = "2027-01-01"

// loadDictionary builds the dictionary that the parameters ask for, and names its sources.
func loadDictionary(raw json.RawMessage) (*dictionary, []sdk.Resource, error) {
	p, err := sdk.Decode[params](raw)
	if err != nil {
		return nil, nil, err
	}
	builtIn, err := readBuiltInLists(p.BuiltIn)
	if err != nil {
		return nil, nil, err
	}
	own, sources, err := readUserLists(p)
	if err != nil {
		return nil, nil, err
	}
	if p.BuiltIn {
		sources = slices.Insert(sources, 0,
			sdk.Resource{Kind: "lexicon", Name: "built-in Chinese terms (model-written)", Date: builtInDate},
			sdk.Resource{Kind: "lexicon", Name: "built-in English terms (model-written)", Date: builtInDate})
	} else if !slices.ContainsFunc(own, func(e entry) bool { return e.weight != 0 }) {
		return nil, nil, errors.New("built_in is off and no file gives a positive or negative term; " +
			"set positive_file, negative_file or weights_file, or turn built_in on")
	}
	return newDictionary(append(builtIn, own...), p.Inflections, p.NegationReach), sources, nil
}

// readBuiltInLists returns the words that steer negation and, if asked, the terms.
func readBuiltInLists(withTerms bool) ([]entry, error) {
	lists := []list{
		{path: "negations.txt", sense: sense{role: negation}},
		{path: "not-negations.txt"},
		{path: "clause-openers.txt", sense: sense{role: clauseOpener}},
	}
	if withTerms {
		lists = append(lists,
			list{path: "neutral.txt"},
			list{path: "zh-positive.txt", sense: sense{weight: 1}}, list{path: "zh-negative.txt", sense: sense{weight: -1}},
			list{path: "en-positive.txt", sense: sense{weight: 1}}, list{path: "en-negative.txt", sense: sense{weight: -1}})
	}
	var entries []entry
	for _, l := range lists {
		content, err := builtInLists.ReadFile("lists/" + l.path)
		if err != nil {
			return nil, err
		}
		if entries, err = l.appendEntries(entries, string(content)); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

func readUserLists(p params) (entries []entry, sources []sdk.Resource, err error) {
	for _, l := range []list{
		{param: "positive_file", path: p.PositiveFile, sense: sense{weight: 1}},
		{param: "negative_file", path: p.NegativeFile, sense: sense{weight: -1}},
		{param: "weights_file", path: p.WeightsFile, hasWeights: true},
	} {
		if l.path == "" {
			continue
		}
		if l.path, err = filepath.Abs(l.path); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", l.param, err)
		}
		content, err := bounded.ReadFile(l.path, bounded.WordList)
		if err != nil {
			return nil, nil, fmt.Errorf("%w; set %s to a text file with one term a line", err, l.param)
		}
		if entries, err = l.appendEntries(entries, string(content)); err != nil {
			return nil, nil, err
		}
		sources = append(sources, sdk.Resource{Kind: "lexicon", Name: filepath.Base(l.path), Files: []string{l.path}})
	}
	if disputed := reconcile(entries); len(disputed) > 0 {
		fmt.Fprintf(os.Stderr, "terms listed with different weights take their mean (%d): %.200s\n",
			len(disputed), strings.Join(disputed, ", "))
	}
	return entries, sources, nil
}
