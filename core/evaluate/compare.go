package evaluate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tidings/core/backtest"
	"tidings/core/market"
	"tidings/core/tally"
)

// Candidate is a factor to test.
type Candidate struct {
	Name   string
	Values market.Panel
	Trade  market.Trade
}

// Comparison holds the tests of factors over the period that they share.
type Comparison struct {
	Options     Options  `json:"options"`
	From        string   `json:"from"`
	To          string   `json:"to"`
	Factors     []Result `json:"factors"`
	Conventions []string `json:"conventions"`
}

// Result is the test of one factor.
type Result struct {
	Name      string         `json:"name"`
	Trade     market.Trade   `json:"trade"`
	RankIC    ICSummary      `json:"rank_ic"`
	Coverage  Coverage       `json:"coverage"`
	Layers    []LayerSummary `json:"layers" doc:"Lowest factor values first; none if no date could be layered"`
	Benchmark *LayerSummary  `json:"benchmark"`
	Sparse    bool           `json:"sparse" doc:"Too few stocks have a value for a daily IC to mean much"`
	Warnings  []string       `json:"warnings"`
	Hindsight string         `json:"hindsight,omitempty" doc:"What the factor's outside knowledge could have seen; set by the caller"`
	LeftOut   tally.Counts   `json:"left_out"`

	IC      market.Series    `json:"-"`
	Covered market.Series    `json:"-"` // the share of the universe with a value
	Layered backtest.Layered `json:"-"`
}

// Coverage says how much of the universe a factor has values for.
type Coverage struct {
	MeanStocks float64 `json:"mean_stocks"`
	MeanShare  float64 `json:"mean_share"`
}

// LayerSummary sums up a portfolio.
type LayerSummary struct {
	TotalReturn  float64  `json:"total_return"`
	AnnualReturn *float64 `json:"annual_return" doc:"Null for less than a quarter"`
	AnnualExcess *float64 `json:"annual_excess" doc:"Annual return less the benchmark's"`
	MaxDrawdown  float64  `json:"max_drawdown"`
	Turnover     *float64 `json:"turnover" doc:"Mean share of a tranche replaced at its rebalancing"`
}

// Compare tests each candidate over the dates that all of them span.
func Compare(candidates []Candidate, prices *market.Prices, universe *market.Universe, o Options) (Comparison, error) {
	o, err := o.Completed()
	if err != nil {
		return Comparison{}, err
	}
	fromDate, toDate, _ := o.period()
	from, _ := slices.BinarySearch(prices.Dates, fromDate)
	to, _ := slices.BinarySearch(prices.Dates, min(toDate, market.Never-1)+1)
	aligned := make([]market.Panel, len(candidates))
	var spans []string
	for i, c := range candidates {
		aligned[i] = c.Values.Align(prices.Dates, prices.Tickers)
		first, end := aligned[i].Span(1)
		if first == end {
			return Comparison{}, errNoOverlap(c, prices)
		}
		from, to = max(from, first), min(to, end)
		spans = append(spans, fmt.Sprintf("%s runs from %s to %s", c.Name, prices.Dates[first], prices.Dates[end-1]))
	}
	if from >= to {
		if o.From+o.To != "" {
			spans = append(spans, fmt.Sprintf("the period asked for from %s to %s", cmp.Or(o.From, "the start"), cmp.Or(o.To, "the end")))
		}
		return Comparison{}, fmt.Errorf("no trading day is left to test: %s; choose factors and a period that overlap", strings.Join(spans, ", "))
	}
	if len(candidates) > 1 {
		from, to = testable(aligned, from, to, o.MinStocks)
	}
	comparison := Comparison{Options: o, From: prices.Dates[from].String(), To: prices.Dates[to-1].String(), Conventions: conventions(o, universe)}
	if len(candidates) > 1 {
		comparison.Conventions = append(comparison.Conventions, "The factors are tested over the period that they share, each on the stocks that it covers.")
	}
	benches := map[market.Trade]*bench{}
	for i, c := range candidates {
		if benches[c.Trade] == nil {
			execution, err := prices.Execute(c.Trade)
			if err != nil {
				return Comparison{}, err
			}
			benches[c.Trade] = &bench{o, prices, universe, execution, execution.Forward(o.Horizon), from, to}
		}
		result := Result{Name: c.Name, Trade: c.Trade, Layers: []LayerSummary{}, Warnings: []string{}, LeftOut: tally.Counts{}}
		result.LeftOut.Add("values on a date or stock without prices", c.Values.Count()-aligned[i].Count())
		benches[c.Trade].test(aligned[i], &result)
		comparison.Factors = append(comparison.Factors, result)
	}
	checkAlike(comparison.Factors)
	return comparison, nil
}

// testable narrows the rows to those between the dates on which every factor
// first and last has enough stocks, so that one whose coverage grows late is not
// set against another's early years. A factor that would leave no row narrows nothing.
func testable(panels []market.Panel, from, to, minStocks int) (int, int) {
	for _, panel := range panels {
		if first, end := panel.Span(minStocks); max(from, first) < min(to, end) {
			from, to = max(from, first), min(to, end)
		}
	}
	return from, to
}

func errNoOverlap(c Candidate, prices *market.Prices) error {
	return fmt.Errorf("%s has no value on a date and stock with prices: it runs from %s to %s with tickers like %s, and the prices from %s to %s with tickers like %s; import prices for it",
		c.Name, c.Values.Dates[0], c.Values.Dates[len(c.Values.Dates)-1], c.Values.Tickers[0],
		prices.Dates[0], prices.Dates[len(prices.Dates)-1], prices.Tickers[0])
}
