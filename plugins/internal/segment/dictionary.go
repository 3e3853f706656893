package segment

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"tidings/plugins/internal/text"
)

// builtInTotal is the sum of the built-in dictionary's counts.
const builtInTotal = 60_101_967

// Entry is a word of a user's dictionary.
type Entry struct {
	Word string
	// Count is on the scale of jieba's dictionary, where 的 has 318,825. At 0 the word gets just enough to stay whole.
	Count int
}

// ParseDictionary reads a user's dictionary in jieba's form: on each line a word, then optionally
// its count and its part of speech, which is ignored. path only names the file in errors.
func ParseDictionary(path, content string) (entries []Entry, err error) {
	err = text.EachLine(path, content, func(line string) error {
		fields := strings.Fields(line)
		tokens := slices.Collect(text.Tokens(fields[0]))
		if len(fields) > 3 || len(tokens) == 0 || slices.ContainsFunc(tokens, isBreak) ||
			tokens[0].Offset > 0 || tokens[len(tokens)-1].End < len(fields[0]) || runLength(tokens) < len(tokens) ||
			len(slices.Collect(text.Tokens(spelling(fields[0], tokens)))) == 0 { // a full-width mark, such as ＿
			return errors.New("is not one word; it may hold no space, hyphen or punctuation")
		}
		entry := Entry{Word: spelling(fields[0], tokens)}
		if len(fields) > 1 && strings.ContainsAny(fields[1], "0123456789") {
			var err error
			if entry.Count, err = strconv.Atoi(fields[1]); err != nil || entry.Count < 1 || entry.Count >= builtInTotal {
				return errors.New("needs a whole count from 1 to 60,000,000, or none")
			}
		}
		entries = append(entries, entry)
		return nil
	})
	return entries, err
}

// New adds a user's words, as ParseDictionary returns them, to the built-in dictionary.
func New(entries ...Entry) *Segmenter {
	s := &Segmenter{userPrefixes: map[uint16]int{}, unlisted: logShare(1), characters: loadCharacterModel()}
	for _, entry := range entries {
		s.userPrefixes[uint16(firstRune(entry.Word))] += len(entry.Word)
	}
	for _, entry := range entries {
		weight := logShare(entry.Count)
		if entry.Count == 0 {
			split := s.route(slices.Collect(text.Tokens(entry.Word)), nil)[0].weight
			weight = logShare(min(int(math.Exp(split)*builtInTotal)+1, builtInTotal-1))
		}
		s.initialOf(entry.Word).words.set(entry.Word, weight)
	}
	return s
}

func logShare(count int) float64 { return math.Log(float64(count)) - math.Log(builtInTotal) }
