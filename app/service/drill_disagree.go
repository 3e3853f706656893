package service

import (
	"cmp"
	"context"
	"errors"
	"math"

	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/market"
	"tidings/core/study"
)

// DefaultDisputes is how many disagreements are listed.
const DefaultDisputes = 20

// DisputesRequest names two factors.
type DisputesRequest struct {
	CompareRequest
	Count int `json:"count,omitempty" minimum:"0" doc:"The most stocks to list; by default 20"`
}

// Disputes is where two factors disagree most, and the sheet that lists it.
type Disputes struct {
	Factors   []string         `json:"factors"`
	Disputes  []figure.Dispute `json:"disagreements"`
	Synthetic bool             `json:"synthetic"`
	Sheet     figure.Sheet     `json:"-"`
}

// Disputes lists the stocks and dates with the widest gaps between two factors' ranks.
func (s *Service) Disputes(ctx context.Context, r DisputesRequest) (Disputes, error) {
	if len(r.Factors) != 2 {
		return Disputes{}, errors.New("choose two factors to see where they disagree")
	} else if r.Count < 0 {
		return Disputes{}, errors.New("--count must be at least 1")
	}
	gaps, err := recall(ctx, s, s.warmth.gaps, r.CompareRequest, "", func(b *bench) ([]evaluate.Disagreement, error) {
		lens, err := evaluate.NewLens(b.candidates, b.Data, b.options)
		if err != nil {
			return nil, err
		}
		return lens.Disagreements(), nil
	})
	if err != nil {
		return Disputes{}, err
	}
	disputes := make([]figure.Dispute, min(len(gaps.value), cmp.Or(r.Count, DefaultDisputes)))
	for side, name := range r.Factors {
		factors, err := s.drilledFactors(ctx, []string{name})
		if err != nil {
			return Disputes{}, err
		}
		for i := range disputes {
			d := &disputes[i]
			d.Disagreement = gaps.value[i]
			if d.Texts[side], err = s.heaviestText(ctx, gaps.bench, factors, d.Ticker, d.Date); err != nil {
				return Disputes{}, err
			}
		}
	}
	listing := gaps.listing(gaps.Prices.Dates[len(gaps.Prices.Dates)-1].String(), 0)
	return Disputes{r.Factors, disputes, gaps.synthetic, figure.DisputesSheet([2]string(r.Factors), disputes, gaps.options, listing)}, nil
}

// heaviestText returns the text with the largest part of a stock's value, in the first of the runs that has any.
func (s *Service) heaviestText(ctx context.Context, b *bench, factors []drilled, ticker string, date market.Date) (heaviest study.Headline, err error) {
	for _, f := range factors {
		if !f.hasScores() || heaviest.Document != 0 {
			continue
		}
		scores, err := s.scoresOf(ctx, f.run, ticker, b.locks)
		if err != nil {
			return heaviest, err
		}
		run, dated := f.on(date.String()), date
		for i := len(scores) - 1; i >= 0 && len(factors) == 1 && len(run.Behind(scores, dated)) == 0; i-- {
			dated = min(dated, scores[i].Date) // between rebalancings, a stock's last value stands
		}
		backing, err := s.backing(ctx, run, scores, dated)
		if err != nil {
			return heaviest, err
		}
		largest := 0.0
		for i, part := range backing.parts {
			if math.Abs(part) >= largest {
				heaviest, largest = study.HeadlineOf(backing.documents[backing.scores[i].Document], b.Prices.Market), math.Abs(part)
			}
		}
	}
	return heaviest, nil
}
