package main

import (
	"slices"
	"strings"
	"unicode/utf8"

	"tidings/plugins/internal/terms"
)

// fillers stand between a subject and its verb, as in 利润同比大幅增加, and would hide the pair.
const fillers = "同比 环比 yoy qoq 分别 均 仍 将 已 有望 预计 有所 略有 较为 进一步 持续 继续 不断 逐步 大幅 小幅 明显 显著 快速 高速 稳步 " +
	"sharply slightly significantly further will"

func skippedWords() map[string]bool {
	words := terms.DefaultStopWords()
	for word := range strings.FieldsSeq(fillers) {
		words[word] = true
	}
	return words
}

// halves divides a Chinese word of three or more characters into two that are known, as evenly as it can.
// The dictionary lists 成本增加 as one word but 利润增加 as two, and both must make a pair.
func halves(word string, known func(string) bool) (first, second string) {
	for at, r := range word {
		if r < utf8.RuneSelf {
			return "", ""
		}
		if a, b := word[:at], word[at:]; utf8.RuneCountInString(a) >= 2 && min(len(a), len(b)) > min(len(first), len(second)) && known(a) && known(b) {
			first, second = a, b
		}
	}
	return first, second
}

// commonWords lists the training reports' most widespread words, without those made of two others.
func commonWords(corpus terms.Corpus, training []int, p params) []string {
	var texts []int
	for _, document := range training {
		texts = append(texts, 2*document, 2*document+1)
	}
	skipped := skippedWords()
	words := corpus.Vocabulary(texts, skipped, p.MinDocuments, p.Words)
	listed := map[string]bool{}
	for _, word := range words {
		listed[word] = true
	}
	return slices.DeleteFunc(words, func(word string) bool {
		first, _ := halves(word, func(part string) bool { return listed[part] || skipped[part] })
		return first != ""
	})
}

// What a word may be, other than the number of a group.
const (
	skipped  = -1
	unlisted = -2 // no pair reaches across it
)

// speller knows each word's group.
type speller map[string]int32

func newSpeller(groups [][]string) speller {
	s := speller{}
	for group, words := range groups {
		for _, word := range words {
			s[word] = int32(group)
		}
	}
	for word := range skippedWords() {
		s[word] = skipped
	}
	return s
}

// spelling is the texts of Reader.ReadReports, with the one or two groups that each of their words stands for.
type spelling struct {
	texts  [][]int32
	groups [][2]int32
}

func (s speller) of(corpus terms.Corpus) spelling {
	known := func(word string) bool { _, ok := s[word]; return ok }
	groups := make([][2]int32, len(corpus.Words))
	for i, word := range corpus.Words {
		if groups[i] = [2]int32{unlisted, skipped}; known(word) {
			groups[i][0] = s[word]
		} else if first, second := halves(word, known); first != "" {
			groups[i] = [2]int32{s[first], s[second]}
		}
	}
	return spelling{corpus.Texts, groups}
}

// eachPair passes use the neighbouring groups of a report, with the words in which the pair starts and ends.
func (s spelling) eachPair(document int, use func(p pair, first, last int32)) {
	for _, words := range s.texts[2*document : 2*document+2] {
		previous, from := int32(unlisted), int32(0)
		for _, word := range words {
			for _, group := range s.groups[word] {
				if group == skipped {
					continue
				}
				if previous >= 0 && group >= 0 {
					use(pair{previous, group}, from, word)
				}
				previous, from = group, word
			}
		}
	}
}
