package study

import (
	"cmp"
	"math"
	"slices"

	"github.com/rivo/uniseg"

	"tidings/plugins/sdk"
)

// Term is the weight of one word or phrase, over all its places in a text.
type Term struct {
	Term   string  `json:"term"`
	Count  int     `json:"count"`
	Weight float64 `json:"weight"`
}

// Piece is a stretch of a text in which no span starts or ends.
type Piece struct {
	Text   string  `json:"text"`
	Weight float64 `json:"weight"`
	Shade  float64 `json:"shade" doc:"A signed weight as a share of the heaviest piece's, from -1 to 1; any other, from 0 for the lightest to 1 for the heaviest"`
}

func termsOf(spans []sdk.Span) []Term {
	terms, positions, counted := []Term{}, map[string]int{}, map[sdk.Span]bool{}
	for _, span := range spans {
		if _, listed := positions[span.Term]; !listed {
			positions[span.Term], terms = len(terms), append(terms, Term{Term: span.Term})
		}
		term := &terms[positions[span.Term]]
		term.Weight, span.Weight = term.Weight+span.Weight, 0
		if !counted[span] { // each seed names the same places
			counted[span] = true
			term.Count++
		}
	}
	slices.SortStableFunc(terms, func(a, b Term) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return terms
}

// piecesOf cuts a text at the ends of its spans. A span's weight is spread evenly over its characters.
func piecesOf(text []rune, spans []sdk.Span, signed bool) []Piece {
	weights, cuts := make([]float64, len(text)), make([]bool, len(text)+1)
	for _, span := range spans {
		cuts[span.Start], cuts[span.End] = true, true
		for i := span.Start; i < span.End; i++ {
			weights[i] += span.Weight / float64(span.End-span.Start)
		}
	}
	at := 0
	for characters := uniseg.NewGraphemes(string(text)); characters.Next(); at += len(characters.Runes()) {
		if within := cuts[at+1 : at+len(characters.Runes())]; slices.Contains(within, true) { // an emoji or an accented letter stays whole
			clear(within)
			cuts[at], cuts[at+len(characters.Runes())] = true, true
		}
	}
	var pieces []Piece
	var start int
	var weight float64
	for i := range text {
		if weight += weights[i]; cuts[i+1] || i+1 == len(text) {
			pieces = append(pieces, Piece{Text: string(text[start : i+1]), Weight: weight})
			start, weight = i+1, 0
		}
	}
	shade(pieces, signed)
	return pieces
}

// shade scales the weights for drawing. Attention is spread over every word, so its shades start at the lightest.
func shade(pieces []Piece, signed bool) {
	const rounding = 1e-6
	lightest, heaviest := math.Inf(1), 0.0
	for _, piece := range pieces {
		if size := math.Abs(piece.Weight); size > 0 {
			lightest, heaviest = min(lightest, size), max(heaviest, size)
		}
	}
	if signed {
		lightest = 0
	}
	for i, piece := range pieces {
		if piece.Weight != 0 && heaviest-lightest > rounding*heaviest {
			pieces[i].Shade = (piece.Weight - lightest) / (heaviest - lightest)
		}
	}
}
