package market

import (
	"cmp"
	"math"
	"slices"
	"sync/atomic"
)

// Panel is a dense table of dates by stocks, stored date after date. Dates
// rise, tickers are sorted, and a missing cell is NaN.
type Panel struct {
	Dates   []Date
	Tickers []string
	Values  []float64
}

// NewPanel returns a panel with every cell missing.
func NewPanel(dates []Date, tickers []string) Panel {
	p := ZeroPanel(dates, tickers)
	for t := range dates {
		Blank(p.Row(t))
	}
	return p
}

// ZeroPanel returns a panel of zeros, for a caller that will write every cell.
func ZeroPanel(dates []Date, tickers []string) Panel {
	return Panel{Dates: dates, Tickers: tickers, Values: newCells(len(dates) * len(tickers))}
}

func newCells(count int) []float64 {
	cells := make([]float64, count)
	adviseHugePages(cells)
	return cells
}

// Blank makes every value missing.
func Blank(values []float64) {
	if len(values) > 0 {
		values[0] = math.NaN()
	}
	for done := 1; done < len(values); done *= 2 {
		copy(values[done:], values[:done])
	}
}

// Row returns the cells of the t-th date, sharing the panel's memory.
func (p Panel) Row(t int) []float64 {
	return p.Values[t*len(p.Tickers) : (t+1)*len(p.Tickers)]
}

// Get returns one cell. A Panel without values stands for an absent field and is NaN everywhere.
func (p *Panel) Get(t, stock int) float64 { return p.at(t*len(p.Tickers) + stock) }

func (p *Panel) at(cell int) float64 {
	if p.Values == nil {
		return math.NaN()
	}
	return p.Values[cell]
}

// Count returns the number of cells that are not missing.
func (p Panel) Count() int {
	var count atomic.Int64
	EachRow(0, len(p.Dates), func(_ *struct{}, t int) { count.Add(int64(CountPresent(p.Row(t)))) })
	return int(count.Load())
}

// CountPresent returns the number of values that are not NaN.
func CountPresent(values []float64) int {
	count := 0
	for _, v := range values {
		if !math.IsNaN(v) {
			count++
		}
	}
	return count
}

// Span returns the rows first <= t < end outside which no row has that many values.
func (p Panel) Span(fewest int) (first, end int) {
	end = len(p.Dates)
	for first < end && CountPresent(p.Row(first)) < fewest {
		first++
	}
	for first < end && CountPresent(p.Row(end-1)) < fewest {
		end--
	}
	return first, end
}

// Before returns the rows up to the day before date, sharing their memory.
func (p Panel) Before(date Date) Panel {
	days, _ := slices.BinarySearch(p.Dates, date)
	return Panel{p.Dates[:days], p.Tickers, p.Values[:days*len(p.Tickers)]}
}

// Align returns p on other axes, dropping the cells that they lack.
func (p Panel) Align(dates []Date, tickers []string) Panel {
	if slices.Equal(p.Dates, dates) && slices.Equal(p.Tickers, tickers) {
		return p
	}
	aligned := NewPanel(dates, tickers)
	aligned.Overlay(p)
	return aligned
}

// Overlay copies into p each cell of top that is not missing and that p's axes
// have. The axes of top need not be sorted.
func (p Panel) Overlay(top Panel) {
	columns := Places(p.Tickers, top.Tickers)
	for t, date := range top.Dates {
		if row := Find(p.Dates, date); row >= 0 {
			OverlayRow(p.Row(row), top.Row(t), columns)
		}
	}
}

// OverlayRow copies each value of top that is not missing to its place in row, unless that is -1.
func OverlayRow(row, top []float64, places []int) {
	for i, v := range top {
		if places[i] >= 0 && !math.IsNaN(v) {
			row[places[i]] = v
		}
	}
}

// Places returns the position of each ticker on a sorted axis, or -1.
func Places(axis, tickers []string) []int {
	places := make([]int, len(tickers))
	for i, ticker := range tickers {
		places[i] = Find(axis, ticker)
	}
	return places
}

// Find returns the position of a date or ticker on a sorted axis, or -1.
func Find[T cmp.Ordered](axis []T, key T) int {
	if i, found := slices.BinarySearch(axis, key); found {
		return i
	}
	return -1
}

// Series is one value a date; a missing one is NaN.
type Series struct {
	Dates  []Date
	Values []float64
}
