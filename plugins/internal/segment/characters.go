package segment

import (
	"math"
	"strconv"
	"strings"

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

// probabilitiesOf returns the line of characterLines with a name.
func probabilitiesOf(name string) byState {
	row := byState{impossible, impossible, impossible, impossible}
	for state, number := range strings.Fields(strings.TrimPrefix(linesWith(characterLines, name+" "), name)) {
		row[state] = must(strconv.ParseFloat(number, 64))
	}
	return row
}

// characterModel is the hidden Markov model that finds the words which no dictionary lists, without its emissions.
type characterModel struct {
	start       byState
	transitions [states]byState // from, to
}

func loadCharacterModel() characterModel {
	m := characterModel{start: probabilitiesOf("start")}
	for from, name := range "BMES" {
		m.transitions[from] = probabilitiesOf(string(name))
	}
	return m
}

func (s *Segmenter) emission(character string) byState {
	if firstRune(character) > math.MaxUint16 {
		return probabilitiesOf(character)
	}
	return s.initialOf(character).emission
}

// tag returns the likeliest place of each character in its word, by Viterbi's algorithm.
func (s *Segmenter) tag(characters []text.Token, tags []uint8) []uint8 {
	predecessors := [states][2]uint8{begin: {end, single}, middle: {begin, middle}, end: {begin, middle}, single: {end, single}}
	cameFrom := make([][states]uint8, 0, 32)
	var best byState // of the likeliest path so far that ends in each state
	for i, character := range characters {
		emission := s.emission(character.Text)
		previous, from := best, [states]uint8{}
		for state, options := range predecessors {
			if i == 0 {
				best[state] = s.characters.start[state] + emission[state]
				continue
			}
			for _, option := range options {
				if path := previous[option] + s.characters.transitions[option][state] + emission[state]; option == options[0] || path >= best[state] {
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
