package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"tidings/plugins/internal/text"
	"tidings/plugins/sdk"
	"tidings/plugins/sdk/charset"
)

const largestCilin = 16 << 20

// cilinLine is a class's code, its mark and its words. = marks synonyms, # words that are merely related, and @ a lone word.
var cilinLine = regexp.MustCompile(`^[A-Za-z]{2}\d\d[A-Za-z]\d\d\s*([=#@])(.*)$`)

// readCilin returns the file's classes of synonyms.
func readCilin(path string) (classes [][]string, source sdk.Resource, err error) {
	path, pathErr := filepath.Abs(path)
	content, err := charset.ReadFile(path, largestCilin)
	if err := errors.Join(pathErr, err); err != nil {
		return nil, source, fmt.Errorf("%w; set cilin to the Tongyici Cilin's text file, or leave it out to group synonyms by word vectors", err)
	}
	err = text.EachLine(path, content, func(line string) error {
		parts := cilinLine.FindStringSubmatch(line)
		if parts == nil {
			return errors.New(`is not a class of the Cilin, such as "Aa01A01= 人 士"`)
		}
		if parts[1] == "=" {
			classes = append(classes, strings.Fields(strings.ToLower(parts[2])))
		}
		return nil
	})
	if err == nil && len(classes) == 0 {
		err = fmt.Errorf("%s has no class of synonyms, which = marks", path)
	}
	return classes, sdk.Resource{Kind: "thesaurus", Name: filepath.Base(path), Files: []string{path}}, err
}

// groupByCilin puts each of words, which come most widespread first, with those of its class. A word of
// several classes takes the one whose other words the reports use most. A group also takes in
// the words of its class that are too rare to be listed, unless they have another sense.
func groupByCilin(words []string, classes [][]string) (groups [][]string) {
	usage, senses := map[string]float64{}, map[string][]int{}
	for rank, word := range words {
		usage[word] = 1 / float64(1+rank) // Zipf's law
	}
	totals := make([]float64, len(classes))
	for class, members := range classes {
		for _, word := range members {
			totals[class], senses[word] = totals[class]+usage[word], append(senses[word], class)
		}
	}
	groupOf := map[int]int{}
	for _, word := range words {
		if len(senses[word]) == 0 {
			groups = append(groups, []string{word})
			continue
		}
		class := senses[word][0]
		for _, other := range senses[word] {
			if totals[other] > totals[class] {
				class = other
			}
		}
		if _, started := groupOf[class]; !started {
			groupOf[class], groups = len(groups), append(groups, nil)
		}
		groups[groupOf[class]] = append(groups[groupOf[class]], word)
	}
	for class, group := range groupOf {
		for _, word := range classes[class] {
			if usage[word] == 0 && len(senses[word]) == 1 {
				groups[group] = append(groups[group], word)
			}
		}
	}
	return groups
}
