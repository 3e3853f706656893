// Package page lays a report out on A4 pages, and a single chart on a card.
package page

import (
	"gonum.org/v1/plot/vg"

	"tidings/core/report/typeset"
)

// piece is a block that no page break divides.
type piece struct {
	typeset.Block
	// space goes above the piece, except at the top of a page.
	space vg.Length
	// glued keeps the piece on the same page as the next, if any page can hold both.
	glued bool
	// resume goes above the piece when it opens a page: its table's heading.
	resume typeset.Block
	// placed, if set, is told the number of the piece's page.
	placed func(page int)
}

// together glues blocks into one run, with space above it.
func together(space vg.Length, blocks ...typeset.Block) []piece {
	pieces := make([]piece, len(blocks))
	for i, block := range blocks {
		pieces[i] = piece{Block: block, space: space, glued: i < len(blocks)-1}
		space = 0
	}
	return pieces
}

// paginate fills pages of the given height, in order.
func paginate(pieces []piece, height vg.Length) []typeset.Block {
	var pages, body []typeset.Block
	var used vg.Length
	for i, next := range pieces {
		needed := next.Height
		if i == 0 || !pieces[i-1].glued {
			if run := runHeight(pieces[i:]); next.resume.Height+run <= height {
				needed = run
			}
		}
		if len(body) > 0 && used+next.space+needed > height {
			pages, body, used = append(pages, typeset.Stack(body...)), nil, 0
		}
		if next.placed != nil {
			next.placed(len(pages) + 1)
		}
		above := typeset.Gap(next.space)
		if len(body) == 0 {
			above = next.resume
		}
		body = append(body, above, next.Block)
		used += above.Height + next.Height
	}
	return append(pages, typeset.Stack(body...))
}

// runHeight is the height of the first piece and those glued to it.
func runHeight(pieces []piece) vg.Length {
	height := pieces[0].Height
	for i := 1; i < len(pieces) && pieces[i-1].glued; i++ {
		height += pieces[i].space + pieces[i].Height
	}
	return height
}
