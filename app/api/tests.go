package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/study"
)

// Locking names the first day to lock.
type Locking struct {
	From string `json:"from" doc:"YYYY-MM-DD"`
}

// ComparisonName names a saved comparison.
type ComparisonName struct {
	Name string `json:"name"`
}

func registerTests(api huma.API, s *service.Service) {
	post(api, "compare", func(ctx context.Context, r service.CompareRequest) (figure.Sheet, error) {
		comparison, err := s.Compare(ctx, r)
		return comparison.Sheet, err
	})
	post(api, "compare/step", s.CompareStep)
	get(api, "comparisons", s.Comparisons)
	post(api, "comparisons", s.SaveComparison)
	post(api, "comparisons/delete", func(ctx context.Context, c ComparisonName) (ComparisonName, error) {
		return c, s.DeleteComparison(ctx, c.Name)
	})
	post(api, "backtest", func(ctx context.Context, r service.BacktestRequest) (figure.Sheet, error) {
		backtest, err := s.Backtest(ctx, r)
		return backtest.Sheet, err
	})
	post(api, "backtests", func(ctx context.Context, r service.CompareRequest) (figure.Sheet, error) {
		backtests, err := s.Backtests(ctx, r)
		return backtests.Sheet, err
	})
	post(api, "events", func(ctx context.Context, r service.EventsRequest) (figure.Sheet, error) {
		events, err := s.Events(ctx, r)
		return events.Sheet, err
	})
	post(api, "blend", func(ctx context.Context, spec study.BlendSpec) (study.Record, error) { return s.Blend(ctx, spec) })
	post(api, "lock", func(ctx context.Context, l Locking) (Locking, error) {
		_, err := s.Lock(ctx, l.From)
		return l, err
	})
	post(api, "unlock", func(ctx context.Context, _ struct{}) (Locking, error) {
		lock, err := s.Unlock(ctx)
		return Locking{lock.From.String()}, err
	})
}
