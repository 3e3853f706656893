package service

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/market"
	"tidings/core/tally"
)

// Backtests is several factors' backtests over their common period, and the sheet that shows them side by side.
type Backtests struct {
	Factors   []figure.Traded  `json:"factors"`
	Options   evaluate.Options `json:"options" doc:"From and To are the factor dates that were traded"`
	Synthetic bool             `json:"synthetic"`
	Sheet     figure.Sheet     `json:"-"`
}

// Backtests trades each factor alone, from the first day on which all can trade to the last.
func (s *Service) Backtests(ctx context.Context, r CompareRequest) (Backtests, error) {
	b, err := s.bench(ctx, r.Factors, r.Options)
	if err != nil {
		return Backtests{}, err
	}
	span, err := b.commonSpan(ctx)
	if err != nil {
		return Backtests{}, err
	}
	result := Backtests{Synthetic: b.synthetic}
	var leftOut []tally.Counts
	for i, c := range b.candidates {
		desk, err := evaluate.Prepare(c, b.Data, b.options)
		if err != nil {
			return Backtests{}, err
		}
		report, err := s.trade(ctx, b, i, &desk, func(x *backtest.Exchange, signal backtest.Signal, o backtest.Options, index market.Series) (backtest.Report, error) {
			return backtest.RunWithin(x, signal, o, index, span.First, span.Last)
		})
		if err != nil {
			return Backtests{}, err
		}
		result.Factors, result.Options, leftOut = append(result.Factors, figure.Traded{Name: c.Name, Report: report}), desk.Options, append(leftOut, desk.LeftOut)
	}
	result.Sheet = figure.BacktestsSheet(result.Factors, b.palette(), b.synthetic)
	result.Sheet.Subtitle += " · universe: " + b.options.Universe
	result.Sheet.Appendix = figure.Accounts(b.origins(), leftOut...)
	result.Sheet, err = s.cite(ctx, result.Sheet, b.sources())
	return result, err
}

// commonSpan returns the days that every candidate's own backtest spans, with the longest lag, and narrows
// the bench's period to them. It prepares one candidate at a time, so that only one ranking is ever in memory.
func (b *bench) commonSpan(ctx context.Context) (backtest.Span, error) {
	common, to := backtest.Span{First: market.Always, Last: market.Never}, ""
	var spans []string
	for _, c := range b.candidates {
		desk, err := evaluate.Prepare(c, b.Data, b.options)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return common, err
		}
		own, err := backtest.SpanOf(desk.Exchange, desk.Signal, desk.Options.Trading)
		if err != nil {
			return common, fmt.Errorf("%s: %w", c.Name, err)
		}
		common = backtest.Span{First: max(common.First, own.First), Last: min(common.Last, own.Last), Lag: max(common.Lag, own.Lag)}
		to, spans = min(cmp.Or(to, desk.To), desk.To), append(spans, fmt.Sprintf("%s runs from %s to %s", c.Name, own.First, desk.To))
	}
	from := b.Prices.Dates[market.Find(b.Prices.Dates, common.First)-common.Lag].String()
	if common.First >= common.Last || from > to {
		return common, fmt.Errorf("the factors have no period in common: %s; choose factors that overlap", strings.Join(spans, ", "))
	}
	b.options.From, b.options.To = from, to
	return common, nil
}
