package audit

import (
	"math"
	"slices"

	"tidings/core/econ"
	"tidings/core/market"
)

// Tolerance is how far a value may move by rounding; for a value above 1, as a share of it.
const Tolerance = 1e-5

// mostListed is how many moves a Comparison lists.
const mostListed = 20

// Move is a value that differs between two makings of a factor.
type Move struct {
	Date   market.Date `json:"date"`
	Ticker string      `json:"ticker"`
	Was    *float64    `json:"was" doc:"null if there was no value"`
	Now    *float64    `json:"now"`
}

// Comparison counts the values that either making has, and those that differ.
type Comparison struct {
	Cutoff     market.Date `json:"cutoff"`
	Values     int         `json:"values" doc:"Up to and including the cut-off"`
	Moved      int         `json:"moved"`
	Largest    float64     `json:"largest" doc:"The largest change up to the cut-off, however small"`
	Moves      []Move      `json:"moves" doc:"The earliest 20"`
	Later      int         `json:"later_values"`
	LaterMoved int         `json:"later_moved" doc:"Shows that the scrambling reached the factor"`
}

// Compare sets two makings of a factor side by side. A value that only one has counts as moved.
func Compare(was, now market.Panel, cutoff market.Date) Comparison {
	dates := slices.Compact(slices.Sorted(slices.Values(slices.Concat(was.Dates, now.Dates))))
	tickers := slices.Compact(slices.Sorted(slices.Values(slices.Concat(was.Tickers, now.Tickers))))
	was, now = was.Align(dates, tickers), now.Align(dates, tickers)
	c := Comparison{Cutoff: cutoff, Moves: []Move{}}
	for t, date := range dates {
		for stock, ticker := range tickers {
			a, b := was.Get(t, stock), now.Get(t, stock)
			if math.IsNaN(a) && math.IsNaN(b) {
				continue
			}
			change := math.Abs(a - b)
			moved := !(change <= Tolerance*max(1, math.Abs(a)))
			if date > cutoff {
				if c.Later++; moved {
					c.LaterMoved++
				}
				continue
			}
			if c.Values++; change > c.Largest {
				c.Largest = change
			}
			if moved {
				if c.Moved++; c.Moved <= mostListed {
					c.Moves = append(c.Moves, Move{date, ticker, econ.Number(a), econ.Number(b)})
				}
			}
		}
	}
	return c
}
