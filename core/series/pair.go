// Package series lines up two series, accounts for their gaps, and tests which moves first.
package series

import (
	"fmt"
	"math"
	"slices"

	"tidings/core/market"
)

// Row is one line of a table of series. A missing value is NaN.
type Row struct {
	// Date is market.Always in a table without dates.
	Date   market.Date
	Names  []string
	Values []float64
}

// Pair is two series on the same periods, oldest first. A missing value is NaN.
type Pair struct {
	Names  [2]string
	Values [2][]float64
	// Dates is nil for the rows of a file without dates, which have Lines instead.
	Dates []market.Date
	Lines []int
}

// Join lays two series on every date that either has.
func Join(names [2]string, both [2]market.Series) Pair {
	dates := slices.Concat(both[0].Dates, both[1].Dates)
	slices.Sort(dates)
	p := Pair{Names: names, Dates: slices.Compact(dates)}
	for i, s := range both {
		p.Values[i] = On(s, p.Dates)
	}
	return p
}

// On returns a series' value on each date.
func On(s market.Series, dates []market.Date) []float64 {
	values := make([]float64, len(dates))
	market.Blank(values)
	for t, date := range dates {
		if at := market.Find(s.Dates, date); at >= 0 {
			values[t] = s.Values[at]
		}
	}
	return values
}

// FromRows orders a file's rows of two values by date or, without dates, leaves them as written.
func FromRows(rows []Row, lines []int) (Pair, error) {
	order := make([]int, len(rows))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return int(rows[a].Date) - int(rows[b].Date) })
	var p Pair
	for t, i := range order {
		row := rows[i]
		if row.Date == market.Always {
			p.Lines = append(p.Lines, lines[i])
		} else if p.Dates = append(p.Dates, row.Date); t > 0 && row.Date == p.Dates[t-1] {
			return p, fmt.Errorf("lines %d and %d are both dated %s; keep one row a date, or pass --column date= to take the rows in the order written",
				lines[order[t-1]], lines[i], row.Date)
		}
		for j := range p.Values {
			p.Names[j], p.Values[j] = row.Names[j], append(p.Values[j], row.Values[j])
		}
	}
	return p, nil
}

// Len returns the number of periods.
func (p Pair) Len() int { return len(p.Values[0]) }

// Place names a period: its date, or its line.
func (p Pair) Place(t int) string {
	if p.Dates == nil {
		return fmt.Sprint("line ", p.Lines[t])
	}
	return p.Dates[t].String()
}

// Keep returns a copy with only some of the periods.
func (p Pair) Keep(wanted func(t int) bool) Pair {
	return Pair{p.Names, [2][]float64{keep(p.Values[0], wanted), keep(p.Values[1], wanted)}, keep(p.Dates, wanted), keep(p.Lines, wanted)}
}

func keep[T any](all []T, wanted func(t int) bool) (kept []T) {
	for t, item := range all {
		if wanted(t) {
			kept = append(kept, item)
		}
	}
	return kept
}

// logged returns the pair with the natural logarithm in place of one series.
func (p Pair) logged(i int) (Pair, error) {
	logs := make([]float64, p.Len())
	for t, v := range p.Values[i] {
		if v <= 0 {
			return p, fmt.Errorf("%q is %g at %s, which has no logarithm; leave it out of --log", p.Names[i], v, p.Place(t))
		}
		logs[t] = math.Log(v)
	}
	p.Names[i], p.Values[i] = "log "+p.Names[i], logs
	return p, nil
}
