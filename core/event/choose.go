package event

import (
	"math/rand/v2"
	"slices"

	"tidings/core/econ"
	"tidings/core/factor"
	"tidings/core/tally"
)

const (
	// A score is ranked among its date's, and among as many earlier dates' as make poolSize.
	poolSize   = 100
	fewestPool = 20
	// placeboTries bounds the search for an event's stand-in date.
	placeboTries = 50
)

// events lists the stocks that have an event on each date.
type events [][]int32

func (e events) count() (n int) {
	for _, stocks := range e {
		n += len(stocks)
	}
	return n
}

// chooseEvents finds the scores in either tail, looking at no later score. Tied scores go
// together, by their mean rank, and the extreme values always count: so of the labels
// -1, 0 and +1 the events are the -1s and the +1s.
func (s *sample) chooseEvents(leftOut *tally.Counts) (high, low events) {
	high, low = make(events, s.days()), make(events, s.days())
	var pool []float64
	var sizes []int // of the dates in the pool
	var stocks []int32
	ordinary := 0
	for t := s.first; t < s.end; t++ {
		stocks = stocks[:0]
		for stock, score := range s.Scores.Row(t) {
			if econ.Finite(score) {
				stocks, pool = append(stocks, int32(stock)), append(pool, score)
			}
		}
		for sizes = append(sizes, len(stocks)); len(pool)-sizes[0] >= poolSize; sizes = sizes[1:] {
			pool = pool[sizes[0]:]
		}
		if len(pool) < fewestPool {
			leftOut.Add("first scores, with too few to rank among", len(stocks))
			continue
		}
		ranks, n := factor.Ranks(pool), float64(len(pool))
		lowest, highest := slices.Min(pool), slices.Max(pool)
		for i, stock := range stocks {
			at := len(pool) - len(stocks) + i
			var side events
			switch below := ranks[at] - 0.5; {
			case lowest == highest:
			case pool[at] == highest || n-below < s.Tail*n:
				side = high
			case pool[at] == lowest || below < s.Tail*n:
				side = low
			}
			if side == nil {
				ordinary++
			} else if reason := s.obstacle(t, stock); reason != "" {
				leftOut.Add(reason, 1)
			} else {
				side[t] = append(side[t], stock)
			}
		}
	}
	leftOut.Add("scores in neither tail", ordinary)
	return high, low
}

// obstacle says why a stock can have no event on a date, or is empty. Without a trade on the
// execution day, the jump at the end of a suspension would pass for a tradable return.
func (s *sample) obstacle(t int, stock int32) string {
	switch {
	case t < s.Before || !econ.Finite(s.betas.Row(t - s.Before)[stock]):
		return "events with too few earlier returns for a beta"
	case t+s.Lag >= s.days() || !econ.Finite(s.Returns.Row(t + s.Lag)[stock]):
		return "events whose stock did not trade on the execution day"
	}
	return ""
}

// placebo moves each event to a random date of the scored period whose window shares no day with its own.
func (s *sample) placebo(actual events, random *rand.Rand, leftOut *tally.Counts) events {
	moved := make(events, len(actual))
	for t, stocks := range actual {
	nextEvent:
		for _, stock := range stocks {
			for range placeboTries {
				other := s.first + random.IntN(s.end-s.first)
				if max(other-t, t-other) > s.Before+s.After && s.obstacle(other, stock) == "" {
					moved[other] = append(moved[other], stock)
					continue nextEvent
				}
			}
			leftOut.Add("events without another date for the placebo", 1)
		}
	}
	return moved
}
