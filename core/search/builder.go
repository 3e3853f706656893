package search

import (
	"encoding/binary"
	"maps"
	"slices"
)

// Pair is a folded character and the one after it. Pairs sort by their first character.
type Pair int64

const runeBits = 21

func pairOf(first, second rune) Pair { return Pair(first)<<runeBits | Pair(second) }

// Page lists where some consecutive pairs occur. Each entry is a pair, a length in bytes,
// and then the distances from one position to the next; all are unsigned varints.
type Page struct {
	Last    Pair
	Entries []byte
}

const pageBytes = 3000

// Builder indexes texts laid end to end, with a space after each. The zero Builder is empty.
type Builder struct {
	// Ends holds the position after each text's space.
	Ends     []int32
	postings map[Pair]*posting
}

type posting struct {
	last      int32
	distances []byte
}

// Characters returns the length of the texts so far.
func (b *Builder) Characters() int32 {
	if len(b.Ends) == 0 {
		return 0
	}
	return b.Ends[len(b.Ends)-1]
}

// Add appends a text.
func (b *Builder) Add(text string) {
	if b.postings == nil {
		b.postings = map[Pair]*posting{}
	}
	position, previous := b.Characters(), ' '
	for _, r := range text + " " {
		r = fold(r)
		if previous != ' ' {
			b.record(pairOf(previous, r), position-1)
		}
		position, previous = position+1, r
	}
	b.Ends = append(b.Ends, position)
}

func (b *Builder) record(pair Pair, position int32) {
	p := b.postings[pair]
	if p == nil {
		p = &posting{}
		b.postings[pair] = p
	}
	p.distances, p.last = binary.AppendUvarint(p.distances, uint64(position-p.last)), position
}

// Pages returns the index, in order of pair.
func (b *Builder) Pages() []Page {
	var pages []Page
	for _, pair := range slices.Sorted(maps.Keys(b.postings)) {
		distances := b.postings[pair].distances
		if len(pages) == 0 || len(pages[len(pages)-1].Entries)+len(distances) > pageBytes {
			pages = append(pages, Page{})
		}
		page := &pages[len(pages)-1]
		page.Last, page.Entries = pair, binary.AppendUvarint(page.Entries, uint64(pair))
		page.Entries = append(binary.AppendUvarint(page.Entries, uint64(len(distances))), distances...)
	}
	return pages
}
