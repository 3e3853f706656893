package segment

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"tidings/plugins/internal/text"
)

// A character's place in its word.
const (
	begin = iota
	middle
	end
	single
	states
)

// impossible stands for log 0, as in jieba's data.
const impossible = -3.14e100

// byState is a log probability for each place in a word.
type byState [states]float64

// characterModel is the hidden Markov model that finds the words which no dictionary lists.
type characterModel struct {
	start       byState
	transitions [states]byState // from, to
	emissions   map[rune]byState
}

func loadCharacterModel() characterModel {
	m := characterModel{emissions: map[rune]byState{}}
	for name, numbers := range unpack(packedCharacters) {
		var row byState
		for state, number := range strings.Fields(numbers) {
			row[state] = must(strconv.ParseFloat(number, 64))
		}
		if name == "start" {
			m.start = row
		} else if from := strings.Index("BMES", name); from >= 0 {
			m.transitions[from] = row
		} else {
			m.emissions[firstRune(name)] = row
		}
	}
	return m
}

// tag returns the likeliest place of each character in its word, by Viterbi's algorithm.
func (m *characterModel) tag(characters []text.Token, tags []uint8) []uint8 {
	predecessors := [states][2]uint8{begin: {end, single}, middle: {begin, middle}, end: {begin, middle}, single: {end, single}}
	cameFrom := make([][states]uint8, 0, 32)
	var best byState // of the likeliest path so far that ends in each state
	for i, character := range characters {
		emission, known := m.emissions[firstRune(character.Text)]
		if !known {
			emission = byState{impossible, impossible, impossible, impossible}
		}
		previous, from := best, [states]uint8{}
		for state, options := range predecessors {
			if i == 0 {
				best[state] = m.start[state] + emission[state]
				continue
			}
			for _, option := range options {
				if path := previous[option] + m.transitions[option][state] + emission[state]; option == options[0] || path >= best[state] {
					best[state], from[state] = path, option
				}
			}
		}
		cameFrom = append(cameFrom, from)
	}
	state := uint8(single)
	if best[end] > best[single] {
		state = end
	}
	tags = append(tags[:0], make([]uint8, len(characters))...)
	for i := len(characters) - 1; i >= 0; i-- {
		tags[i], state = state, cameFrom[i][state]
	}
	return tags
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}
