package event

import (
	"errors"
	"fmt"
	"math"

	"tidings/core/econ"
	"tidings/core/market"
)

// sample is the input with what all three analyses need to know of it.
type sample struct {
	Input
	Options
	betas            market.Panel // row t is estimated from the days before t
	first, end       int          // the scores lie in rows first <= t < end
	scores, infinite int
	scoredDates      int
	scoredStocks     []int32
	mean, deviation  float64 // of all scores
}

func newSample(in Input, o Options) (*sample, error) {
	s := &sample{Input: in, Options: o}
	scored := make([]bool, len(in.Scores.Tickers))
	var squares float64
	for t := range in.Scores.Dates {
		before := s.scores
		for stock, score := range in.Scores.Row(t) {
			if math.IsInf(score, 0) {
				s.infinite++
			} else if !math.IsNaN(score) { // Welford's update
				s.scores++
				step := score - s.mean
				s.mean += step / float64(s.scores)
				squares += step * (score - s.mean)
				scored[stock] = true
			}
		}
		if s.scores > before {
			if before == 0 {
				s.first = t
			}
			s.end, s.scoredDates = t+1, s.scoredDates+1
		}
	}
	switch {
	case s.scores == 0:
		return nil, errors.New("no score falls on a priced stock and date; check the period, the universe and the tickers")
	case squares == 0:
		return nil, fmt.Errorf("every score is %g, so there are no high and low ones to compare", s.mean)
	case !econ.Finite(squares):
		return nil, errors.New("the scores are too large to square; rescale the factor")
	}
	for stock, has := range scored {
		if has {
			s.scoredStocks = append(s.scoredStocks, int32(stock))
		}
	}
	s.deviation = math.Sqrt(squares / float64(s.scores-1))
	s.betas = rollingBetas(in.Returns, in.Market, o.BetaDays, o.fewestBetaDays())
	return s, nil
}

func (s *sample) days() int { return len(s.Market) }

func (s *sample) firstTradable() int { return s.Lag + 1 }

// standardised measures a score in deviations from the mean of all scores.
func (s *sample) standardised(score float64) float64 { return (score - s.mean) / s.deviation }
