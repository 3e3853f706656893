package main

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"tidings/plugins/internal/terms"
)

// fillers stand between a subject and its verb, as in 利润同比大幅增加, so pairs also reach across them.
const fillers = "同比 环比 yoy qoq 分别 均 仍 将 已 有望 预计 有所 略有 较为 进一步 持续 继续 不断 逐步 大幅 小幅 明显 显著 快速 高速 稳步 " +
	"sharply slightly significantly further will"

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
	skipped := terms.DefaultStopWords()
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
type speller struct {
	groupOf  map[string]int32
	isFiller []bool // by group
}

func newSpeller(groups [][]string) speller {
	s, filling := speller{map[string]int32{}, make([]bool, len(groups))}, strings.Fields(fillers)
	for _, word := range slices.AppendSeq(filling, maps.Keys(terms.DefaultStopWords())) {
		s.groupOf[word] = skipped
	}
	for group, words := range groups {
		s.isFiller[group] = slices.Contains(filling, words[0])
		for _, word := range words {
			if s.groupOf[word] != skipped || s.isFiller[group] {
				s.groupOf[word] = int32(group)
			}
		}
	}
	return s
}

// spelling is the texts of Reader.ReadReports, with the one or two groups that each of their words stands for.
type spelling struct {
	texts    [][]int32
	groups   [][2]int32
	isFiller []bool
}

func (s speller) of(corpus terms.Corpus) spelling {
	known := func(word string) bool { _, ok := s.groupOf[word]; return ok }
	groups := make([][2]int32, len(corpus.Words))
	for i, word := range corpus.Words {
		if groups[i] = [2]int32{unlisted, skipped}; known(word) {
			groups[i][0] = s.groupOf[word]
		} else if first, second := halves(word, known); first != "" {
			groups[i] = [2]int32{s.groupOf[first], s.groupOf[second]}
		}
	}
	return spelling{corpus.Texts, groups, s.isFiller}
}

// eachPair passes use the neighbouring groups of a report, with the words in which the pair starts and ends.
func (s spelling) eachPair(document int, use func(p pair, first, last int32)) {
	type place struct{ group, word int32 }
	for _, words := range s.texts[2*document : 2*document+2] {
		previous, beforeFillers := place{group: unlisted}, place{group: unlisted}
		for _, word := range words {
			for _, group := range s.groups[word] {
				if group == skipped {
					continue
				}
				if group >= 0 && previous.group >= 0 {
					use(pair{previous.group, group}, previous.word, word)
				}
				if group < 0 || !s.isFiller[group] {
					if group >= 0 && beforeFillers.group >= 0 && beforeFillers != previous {
						use(pair{beforeFillers.group, group}, beforeFillers.word, word)
					}
					beforeFillers = place{group, word}
				}
				previous = place{group, word}
			}
		}
	}
}
