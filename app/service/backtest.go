package service

import (
	"context"
	"fmt"
	"slices"

	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/market"
	"tidings/core/tally"
)

// BacktestRequest names a factor and how to trade it.
type BacktestRequest struct {
	Factor string `json:"factor"`
	evaluate.Options
}

// Backtest is the figures of a backtest, and the sheet that shows them.
type Backtest struct {
	Name string `json:"name"`
	backtest.Report
	Options   evaluate.Options `json:"options"`
	From      string           `json:"from"`
	To        string           `json:"to"`
	LeftOut   tally.Counts     `json:"left_out"`
	Synthetic bool             `json:"synthetic"`
	Sheet     figure.Sheet     `json:"-"`
	Ledger    Ledger           `json:"-"`
}

// Backtest trades a factor.
func (s *Service) Backtest(ctx context.Context, r BacktestRequest) (Backtest, error) {
	b, desk, err := s.desk(ctx, r)
	if err != nil {
		return Backtest{}, err
	}
	report, err := s.trade(ctx, b, 0, &desk, backtest.Run)
	if err != nil {
		return Backtest{}, err
	}
	sheet := figure.BacktestSheet(r.Factor, report, b.palette(), b.synthetic)
	sheet.Subtitle += " · universe: " + desk.Options.Universe
	sheet.Appendix = append(sheet.Appendix, figure.Accounts(b.origins(), desk.LeftOut)...)
	sheet, err = s.cite(ctx, sheet, b.sources())
	return Backtest{r.Factor, report, desk.Options, desk.From, desk.To, desk.LeftOut, b.synthetic, sheet, Ledger{desk}}, err
}

type engine func(*backtest.Exchange, backtest.Signal, backtest.Options, market.Series) (backtest.Report, error)

// trade runs the desk of the bench's i-th candidate against its benchmark, and adds what only the workspace can tell.
func (s *Service) trade(ctx context.Context, b *bench, i int, desk *evaluate.Desk, run engine) (report backtest.Report, err error) {
	if err := s.completeAlone(ctx, b, b.runs[i], &desk.Scope); err != nil {
		return report, err
	}
	quoted := market.Close
	if b.candidates[i].Trade == market.NextOpen {
		quoted = market.Open
	}
	index, err := s.index(ctx, b, &desk.Options.Trading.Benchmark, quoted)
	if err != nil {
		return report, err
	}
	if report, err = run(desk.Exchange, desk.Signal, desk.Options.Trading, index); err != nil {
		return report, fmt.Errorf("%s: %w", b.candidates[i].Name, err)
	}
	report.Warnings, report.Conventions = append(desk.Warnings, report.Warnings...), append(desk.Conventions, report.Conventions...)
	return report, nil
}

// Ledger prepares the lists of a backtest, without its figures.
func (s *Service) Ledger(ctx context.Context, r BacktestRequest) (Ledger, error) {
	_, desk, err := s.desk(ctx, r)
	return Ledger{desk}, err
}

func (s *Service) desk(ctx context.Context, r BacktestRequest) (*bench, evaluate.Desk, error) {
	b, err := s.bench(ctx, []string{r.Factor}, r.Options)
	if err != nil {
		return nil, evaluate.Desk{}, err
	}
	desk, err := evaluate.Prepare(b.candidates[0], b.Data, b.options)
	return b, desk, err
}

// index returns the levels of an index up to the bench's last day, and makes its name canonical. No name gives no levels.
func (s *Service) index(ctx context.Context, b *bench, name *string, field market.Field) (series market.Series, err error) {
	if *name == "" {
		return series, nil
	}
	levels, err := s.workspace.IndexLevels(ctx)
	if err != nil {
		return series, err
	}
	ticker, _ := levels.Market.IndexTicker(*name) // a bad spelling is not among the tickers
	column := slices.Index(levels.Tickers, ticker)
	if column < 0 {
		return series, fmt.Errorf("there is no index %q; choose from %q, or add it with: tidings import index FILE", *name, levels.Tickers)
	}
	*name, levels = ticker, levels.Before(b.Prices.Dates[len(b.Prices.Dates)-1]+1)
	for t, date := range levels.Dates {
		if level := levels.Fields[field].Get(t, column); level > 0 {
			series.Dates, series.Values = append(series.Dates, date), append(series.Values, level)
		}
	}
	if series.Dates == nil {
		return series, fmt.Errorf("the index %s has no %s level in the period; import some, or leave out --benchmark", ticker, field)
	}
	return series, nil
}
