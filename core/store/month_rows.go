package store

import (
	"iter"
	"math"

	"tidings/core/market"
	"tidings/core/splice"
)

// paged is a list that grows without being copied, so that millions of rows leave no garbage.
type paged[T any] struct {
	pages []*[pageLength]T
	count int
}

const pageLength = 512

func (p *paged[T]) isFull() bool { return p.count == len(p.pages)*pageLength }

func (p *paged[T]) add(item T) {
	if p.isFull() {
		p.pages = append(p.pages, new([pageLength]T))
	}
	*p.at(p.count) = item
	p.count++
}

func (p *paged[T]) at(i int) *T { return &p.pages[uint(i)/pageLength][uint(i)%pageLength] }

func (p *paged[T]) all() iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		for i := range p.count {
			if !yield(i, *p.at(i)) {
				return
			}
		}
	}
}

// drop removes the items at the positions that unwanted picks.
func (p *paged[T]) drop(unwanted func(i int) bool) {
	kept := paged[T]{pages: p.pages}
	for i, item := range p.all() {
		if !unwanted(i) {
			kept.add(item)
		}
	}
	*p = kept
}

type panelRow struct {
	date     market.Date
	security int32
	fileLine
	rebased bool // its prices are known already, on another adjustment base
}

// monthRows is what an import gives of one month.
type monthRows struct {
	rows paged[panelRow]
	// columns has one value a row for each field, or none while the field has had none.
	columns []paged[float64]
}

func newMonthRows(fields int) *monthRows { return &monthRows{columns: make([]paged[float64], fields)} }

// slab hands out pages of values from a panel's memory, which comes in huge pages and so with few faults.
type slab []float64

func (s *slab) page() *[pageLength]float64 {
	if len(*s) == 0 {
		const pages = 2048
		*s = market.ZeroPanel(make([]market.Date, pages), make([]string, pageLength)).Values
	}
	page := (*[pageLength]float64)(*s)
	*s = (*s)[pageLength:]
	return page
}

func (m *monthRows) add(row panelRow, values []float64, memory *slab) {
	for f, v := range values {
		column := &m.columns[f]
		if column.count == 0 && math.IsNaN(v) {
			continue
		}
		for column.count < m.rows.count {
			column.add(math.NaN())
		}
		if column.isFull() {
			column.pages = append(column.pages, memory.page())
		}
		column.add(v)
	}
	m.rows.add(row)
}

func (m *monthRows) drop(unwanted func(r int) bool) {
	for f := range m.columns {
		m.columns[f].drop(unwanted)
	}
	m.rows.drop(unwanted)
}

func (m *monthRows) has(f market.Field) bool { return m.columns[f].count > 0 }

// given returns a row's value of a field, or NaN.
func (m *monthRows) given(f market.Field, r int) float64 {
	if !m.has(f) {
		return math.NaN()
	}
	return *m.columns[f].at(r)
}

// value returns what a row adds to a field that the month has, or NaN.
func (m *monthRows) value(f, r int) float64 {
	if m.rows.at(r).rebased && splice.MovesWithBase(market.Field(f)) {
		return math.NaN()
	}
	return *m.columns[f].at(r)
}
