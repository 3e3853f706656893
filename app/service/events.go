package service

import (
	"context"
	"fmt"
	"slices"

	"tidings/core/evaluate"
	"tidings/core/event"
	"tidings/core/factor"
	"tidings/core/figure"
	"tidings/core/market"
	"tidings/core/notice"
)

// EventsRequest names a factor and the stocks and days around whose scores to look.
type EventsRequest struct {
	Factor    string `json:"factor"`
	Universe  string `json:"universe,omitempty"`
	NewDays   *int   `json:"new_days,omitempty"`
	From      string `json:"from,omitempty"`
	To        string `json:"to,omitempty"`
	Benchmark string `json:"benchmark,omitempty" doc:"An imported index as the market; by default the universe in equal weights"`
	event.Options
}

// Events is the figures of an event study and its regressions, and the sheet that shows them.
type Events struct {
	Name string `json:"name"`
	event.Report
	Synthetic bool         `json:"synthetic"`
	Sheet     figure.Sheet `json:"-"`
}

// Events studies the returns around a run's scores, or around the values of another factor.
func (s *Service) Events(ctx context.Context, r EventsRequest) (Events, error) {
	if _, err := r.Completed(); err != nil {
		return Events{}, err
	}
	b, err := s.bench(ctx, []string{r.Factor}, evaluate.Options{Universe: r.Universe, NewDays: r.NewDays, From: r.From, To: r.To})
	if err != nil {
		return Events{}, err
	}
	scores, against := "A score is the factor's value, untreated.", "the universe in equal weights"
	if run := b.runs[0]; run != nil && run.Blend == nil {
		scores = "A score is the mean over a stock's texts that first count on that day, before the run's aggregation."
		if b.candidates[0].Values, err = s.dailyScores(ctx, r.Factor, b.Prices); err != nil {
			return Events{}, err
		}
		b.candidates[0].LeftOut = nil // it counted values, not scores
	}
	index, err := s.index(ctx, b, &r.Benchmark, market.Close)
	if err != nil {
		return Events{}, err
	}
	timeline, err := evaluate.NewTimeline(b.candidates[0], b.Data, b.options, index)
	if err != nil {
		return Events{}, err
	}
	if r.Benchmark != "" {
		against = r.Benchmark
	}
	timeline.Conventions = append(timeline.Conventions, fmt.Sprintf("%s The market is %s.", scores, against))
	if err := s.completeAlone(ctx, b, b.runs[0], &timeline.Scope); err != nil {
		return Events{}, err
	}
	stop := notice.Meanwhile(ctx, "studying the events")
	report, err := event.Run(timeline.Input, r.Options)
	if stop(); err != nil {
		return Events{}, fmt.Errorf("%s: %w", r.Factor, err)
	}
	report.Warnings, report.Conventions = append(timeline.Warnings, report.Warnings...), append(timeline.Conventions, report.Conventions...)
	report.LeftOut = slices.Concat(timeline.LeftOut, report.LeftOut)
	sheet := figure.EventSheet(b.origins()[0], report, b.synthetic)
	sheet.Subtitle += " · universe: " + b.options.Universe
	sheet, err = s.cite(ctx, sheet, b.sources())
	return Events{r.Factor, report, b.synthetic, sheet}, err
}

// dailyScores returns the mean of a run's scores for each stock and trading day.
func (s *Service) dailyScores(ctx context.Context, name string, prices *market.Prices) (market.Panel, error) {
	_, scores, err := s.workspace.RunScores(ctx, name)
	var events []factor.Event
	for _, score := range scores {
		if row, stock := market.Find(prices.Dates, score.Date), market.Find(prices.Tickers, score.Ticker); row >= 0 && stock >= 0 {
			events = append(events, factor.Event{Stock: stock, Row: row, Day: score.Date, Score: score.Score})
		}
	}
	return factor.Mean(events, prices.Fields[market.Close], 1), err
}
