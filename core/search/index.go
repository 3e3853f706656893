package search

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"
	"unicode"
)

// Index reads what a Builder made.
type Index struct {
	Ends []int32
	// Pages returns the entries of the pages that may hold the pairs from first to last.
	Pages func(first, last Pair) ([][]byte, error)
}

// ErrDamaged is returned for pages that no Builder wrote.
var ErrDamaged = errors.New("the workspace is damaged: its index of texts cannot be read")

// Find says of each text whether it has all the words.
func (x Index) Find(words Words) ([]bool, error) {
	found := slices.Repeat([]bool{true}, len(x.Ends))
	for _, word := range words {
		if !slices.Contains(found, true) {
			break
		}
		starts, err := x.starts([]rune(word))
		if err != nil {
			return nil, err
		}
		has, text := make([]bool, len(found)), 0
		for i, block := range starts {
			for ; block != 0; block &= block - 1 {
				for int(x.Ends[text]) <= i*64+bits.TrailingZeros64(block) {
					text++
				}
				has[text] = found[text]
			}
		}
		found = has
	}
	return found, nil
}

// positions is a set, with a bit for each.
type positions []uint64

// starts returns where a word begins: where every other pair of it, and its last, stand in their places.
func (x Index) starts(word []rune) (starts positions, err error) {
	if len(word) == 1 {
		return x.occurrences(pairOf(word[0], 0), pairOf(word[0], unicode.MaxRune), 0, nil)
	}
	for next := 0; next < len(word); next += 2 {
		at := min(next, len(word)-2)
		pair := pairOf(word[at], word[at+1])
		if starts, err = x.occurrences(pair, pair, at, starts); starts == nil {
			break
		}
	}
	return starts, err
}

// occurrences returns the positions that lie offset before a pair from first to last, or nil if
// there are none. Unless among is nil, it returns only positions that are in it.
func (x Index) occurrences(first, last Pair, offset int, among positions) (found positions, err error) {
	pages, err := x.Pages(first, last)
	if err != nil {
		return nil, err
	}
	end := uint64(x.Ends[len(x.Ends)-1])
	for _, page := range pages {
		for len(page) > 0 {
			var pair Pair
			var distances []byte
			if pair, distances, page, err = cutEntry(page); err != nil {
				return nil, err
			}
			for position := uint64(0); pair >= first && pair <= last && len(distances) > 0; {
				distance, size := binary.Uvarint(distances)
				if position += distance; size <= 0 || position >= end {
					return nil, ErrDamaged
				}
				distances = distances[size:]
				start := int(position) - offset
				if start < 0 || among != nil && among[start/64]&(1<<(start%64)) == 0 {
					continue
				}
				if found == nil {
					found = make(positions, end/64+1)
				}
				found[start/64] |= 1 << (start % 64)
			}
		}
	}
	return found, nil
}

func cutEntry(page []byte) (pair Pair, distances, rest []byte, err error) {
	key, keySize := binary.Uvarint(page)
	length, lengthSize := binary.Uvarint(page[max(keySize, 0):])
	if keySize <= 0 || lengthSize <= 0 || length > uint64(len(page)-keySize-lengthSize) {
		return 0, nil, nil, ErrDamaged
	}
	page = page[keySize+lengthSize:]
	return Pair(key), page[:length], page[length:], nil
}
