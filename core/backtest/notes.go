package backtest

import (
	"fmt"
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"tidings/core/market"
)

// ApproximateLimits is the warning for a result that is marked approximate.
const ApproximateLimits = "Price limits are approximate: the closes may be adjusted, so a limit is inferred from the day's return. " +
	"Import unadjusted closes with preclose, adj_factor, or limit_up and limit_down to make them exact."

func (p *plan) warnings(r Report) []string {
	warnings := []string{}
	warn := func(applies bool, format string, args ...any) {
		if applies {
			warnings = append(warnings, fmt.Sprintf(format, args...))
		}
	}
	headline, limited := r.Portfolios[r.Headline], p.x.limited(p.Options)
	warn(p.Strategy == StrategyLongShort, "The short leg is hypothetical: it assumes that every stock can be borrowed, at no cost.")
	warn(r.Approximate, "%s", ApproximateLimits)
	warn(limited && !p.x.universe.HasST && !p.x.has(market.LimitUp), "The prices have no is_st column, so the narrower limits of ST stocks are not applied.")
	warn(p.Lots && p.x.limits.Approximate(), "Board lots are counted at closes that may be adjusted, and so may differ from those that were quoted.")
	warn(p.Lots && len(p.x.rules.Boards) == 0, "This market has no board lots, so --lots changes nothing.")
	warn(len(r.Dates) <= quarter, "The period is shorter than a quarter: annual returns are not given, and the other figures are mostly chance.")
	if missing := len(r.Dates) - len(slices.DeleteFunc(slices.Clone(r.Benchmark.Value), func(v *float64) bool { return v == nil })); missing > 0 {
		warn(true, "The index %s lacks %d of the %d days. Figures against it use only the days that it has, so they cover less than the portfolio's own.", r.Benchmark.Name, missing, len(r.Dates))
	}
	for _, portfolio := range r.Portfolios {
		warn(portfolio.Costs != nil && portfolio.Trades == 0, "%s is always empty: it found nothing that it could trade.", portfolio.Name)
		warn(portfolio.Net.Performance.TotalReturn <= -1, "%s lost all its capital, and stays at zero from then on.", portfolio.Name)
	}
	warn(p.Strategy != StrategyLongShort && headline.Trades > 0 && *headline.Invested < 0.9,
		"%s held on average only %.0f%% of its value in stocks; see the blocked orders, and for board lots raise --capital.", headline.Name, 100**headline.Invested)
	stale := 0.0
	for _, h := range r.Holdings {
		if h.Status != "" {
			stale += max(h.Weight, -h.Weight)
		}
	}
	warn(stale >= 0.05, "On the last day, %.0f%% of %s is in suspended or delisted stocks, valued at last prices that they may never fetch.", 100*stale, headline.Name)
	return warnings
}

func (p *plan) conventions(r Report) []string {
	conventions := []string{p.describeStrategy(), p.describeTrading(), p.describeCosts()}
	if p.Weights == ValueWeights {
		conventions = append(conventions, "Purchases are weighted by the market value of the day before the trade.")
	}
	if p.Lots {
		conventions = append(conventions, "Orders are rounded down to board lots, except one that closes a position.")
	}
	if p.VolumeShare > 0 {
		conventions = append(conventions, fmt.Sprintf("A portfolio trades at most %s of a stock's amount on a day; the rest of the order lapses.", percentage(p.VolumeShare)))
	}
	benchmark := "The benchmark holds the universe in equal weights, rebalanced on the strategy's schedule, without costs or limits."
	if r.Benchmark.Name != p.benchmark.name {
		benchmark = fmt.Sprintf("The benchmark is %s. Portfolios reinvest their dividends, so against a price index the excess return includes the dividend yield.", r.Benchmark.Name)
	}
	return append(conventions, benchmark,
		"A suspended or delisted holding cannot be traded, and is valued at its last price. Cash earns nothing.",
		"Returns compound over 252 trading days a year, and the starting capital is a peak for drawdowns. Sharpe ratios take a risk-free rate of 0. "+
			"Excess return is the portfolio's return less the benchmark's; the information ratio, win rates, alpha and beta come from their daily and monthly returns.")
}

func (p *plan) describeStrategy() string {
	switch p.Strategy {
	case StrategyTopK:
		return fmt.Sprintf("TopK-Dropout holds at most %d stocks. At each rebalancing the best unheld stocks are ranked with the holdings, those held among the bottom %d are sold, "+
			"and the cash is split over the purchases; the rest are left alone. A holding that is delisted, or has not traded for more than %d days, keeps its place but is not ranked.", p.K, p.Drop, patience)
	case StrategyLongShort:
		return fmt.Sprintf("Long-short buys the %d highest positive values and sells short the %d lowest negative ones, for %s of its value each, until the next rebalancing; "+
			"the rest, and all on a date without scores, is cash. Each leg is also shown alone, at the same size.", p.K, p.K, percentage(0.5/float64(p.K)))
	}
	schedule := "each is rebalanced on the factor's dates"
	if p.Dates == nil {
		schedule = fmt.Sprintf("each holds its stocks for %d trading days, in %d staggered tranches", p.Hold, p.benchmark.tranches)
	}
	return fmt.Sprintf("The stocks that trade on the execution day are cut into %d layers, which tied stocks share; %s. "+
		"Top minus bottom is hypothetical: it compounds the daily difference of two long portfolios, less the costs of both.", p.Layers, schedule)
}

func (p *plan) describeTrading() string {
	limits := "No stock is bought at limit-up or sold at limit-down: the money stays in cash, or the stock stays held."
	if !p.x.limited(p.Options) {
		limits = "No price limits are applied."
	}
	return fmt.Sprintf("The factor dated T trades at the %s of T+%d, and no share is sold on the day it was bought. %s", p.x.quoted, p.x.execution.Lag+p.Delay, limits)
}

func (p *plan) describeCosts() string {
	var costs string
	if p.Cost != nil {
		costs = percentage(*p.Cost) + " of each purchase and sale, all in"
	} else {
		duty := "stamp duty on sales at the rate of the day"
		if p.StampDuty != nil {
			duty = "stamp duty of " + percentage(*p.StampDuty) + " on sales"
		} else if len(p.x.rules.StampDuty) == 0 {
			duty = "no stamp duty"
		}
		costs = fmt.Sprintf("commission of %s and slippage of %s a side, and %s", percentage(*p.Commission), percentage(*p.Slippage), duty)
	}
	return fmt.Sprintf("Each portfolio starts with %s. Costs are %s. Figures before costs come from trading the same strategy without them.", message.NewPrinter(language.English).Sprintf("%.0f", p.Capital), costs)
}

func percentage(share float64) string { return fmt.Sprintf("%.4g%%", 100*share) }
