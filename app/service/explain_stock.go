package service

import (
	"context"

	"tidings/core/figure"
	"tidings/core/study"
)

// StockRequest names a stock and a date in a finished run.
type StockRequest struct {
	Run    string `json:"run"`
	Ticker string `json:"ticker"`
	Date   string `json:"date,omitempty" doc:"YYYY-MM-DD; by default the stock's latest with a score"`
	study.Approach
}

// StockExplanation is the account of a stock's scores on a date, and the sheet that sums it up.
type StockExplanation struct {
	study.StockExplanation
	Synthetic bool         `json:"synthetic"`
	Sheet     figure.Sheet `json:"sheet" doc:"It has one table for each sample"`
}

// ExplainStock says why a run scored a stock as it did on a date.
func (s *Service) ExplainStock(ctx context.Context, r StockRequest) (StockExplanation, error) {
	run, err := s.finishedRun(ctx, r.Run)
	if err != nil {
		return StockExplanation{}, err
	}
	e, err := withWarmRunner(ctx, s, run.Plugin, func(runner study.Runner) (study.StockExplanation, error) {
		return runner.ExplainStock(ctx, run, r.Ticker, r.Date, r.Approach)
	})
	if err != nil {
		return StockExplanation{}, err
	}
	return StockExplanation{e, run.Synthetic, figure.StockExplanationSheet(run, e)}, nil
}
