package table

import (
	"errors"
	"io"
	"iter"
	"sync"
)

// aloneRows is how many rows are read before another core is worth its memory.
const aloneRows = 8192

// Rows yields what Next would, up to the first error but io.EOF. A long table is read ahead on
// another core, so until the loop has ended, use only the reader's Header, Preview and Share.
func (r *Reader) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		next := r.Next
		for n := 0; ; n++ {
			if n == aloneRows {
				r.ahead = r.readAhead()
				defer r.ahead.stop()
				next = r.ahead.next
			}
			if row, err := next(); errors.Is(err, io.EOF) || !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// batch is rows with cells of their own.
type batch struct {
	rows  []Row
	cells []Cell
	share float64
	err   error // what came after the rows
}

// lookahead passes a few batches back and forth with the goroutine that fills them.
type lookahead struct {
	filled, emptied chan *batch
	filling         sync.WaitGroup
	current         *batch
	served          int
}

func (r *Reader) readAhead() *lookahead {
	const batches = 8
	a := &lookahead{filled: make(chan *batch, batches), emptied: make(chan *batch, batches), current: &batch{share: r.source.share()}}
	for range batches - 1 {
		a.emptied <- &batch{}
	}
	a.filling.Go(func() {
		for b := range a.emptied {
			r.fill(b)
			isLast := b.err != nil
			if a.filled <- b; isLast {
				return
			}
		}
	})
	return a
}

func (r *Reader) fill(b *batch) {
	const mostCells, mostLongBytes = 4096, 1 << 20
	b.rows, b.cells = b.rows[:0], b.cells[:0]
	for before := r.longBytes; len(b.rows)+len(b.cells) < mostCells && r.longBytes-before < mostLongBytes; {
		var row Row
		if row, b.err = r.Next(); b.err != nil {
			break
		}
		start := len(b.cells)
		b.cells = append(b.cells, row.Cells...)
		row.Cells = b.cells[start:]
		b.rows = append(b.rows, row)
	}
	b.share = r.source.share()
}

func (a *lookahead) next() (Row, error) {
	for a.served == len(a.current.rows) {
		if a.current.err != nil {
			return Row{}, a.current.err
		}
		a.emptied <- a.current
		a.current, a.served = <-a.filled, 0
	}
	a.served++
	return a.current.rows[a.served-1], nil
}

func (a *lookahead) stop() {
	close(a.emptied)
	a.filling.Wait()
}
