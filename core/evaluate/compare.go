package evaluate

import (
	"context"
	"fmt"
	"math"

	"tidings/core/backtest"
	"tidings/core/econ"
	"tidings/core/market"
	"tidings/core/tally"
)

// Comparison holds the tests of factors on the dates and stocks that they share.
type Comparison struct {
	Scope
	Factors  []Result `json:"factors"`
	Shared   Coverage `json:"shared" doc:"Of the stocks for which every factor has a value"`
	Pairs    []Pair   `json:"pairs"`
	Variants int      `json:"variants" doc:"How many factors the verdicts allow for having been tried"`
}

// Result is the test of one factor.
type Result struct {
	Name      string          `json:"name"`
	Trade     market.Trade    `json:"trade"`
	RankIC    Summary         `json:"rank_ic"`
	Interval  econ.Difference `json:"interval" doc:"Of the mean Rank IC, tested against zero"`
	AnnualIR  *float64        `json:"annual_ir" doc:"The Rank IC's IR times the root of the number of forward returns that fit in a year"`
	IC        Summary         `json:"ic" doc:"Pearson"`
	OwnRankIC Summary         `json:"own_rank_ic" doc:"On all the stocks that it covers"`
	Unique    *Summary        `json:"unique_rank_ic,omitempty" doc:"After removing the other factors"`
	Coverage  Coverage        `json:"coverage" doc:"Its own"`

	Regression      Regression       `json:"regression"`
	Layers          []Layer          `json:"layers" doc:"Lowest factor values first; none if no date could be layered"`
	Spread          Summary          `json:"spread" doc:"The highest layer's forward return less the lowest's"`
	Monotonicity    *float64         `json:"monotonicity" doc:"Rank correlation of the layers' order with their mean returns"`
	Autocorrelation *float64         `json:"autocorrelation" doc:"Mean rank correlation with its values on its date before"`
	Traded          backtest.Layered `json:"traded,omitzero" doc:"The layers as portfolios; only in a full test"`
	ByYear          []Group          `json:"by_year"`
	ByMonth         []Group          `json:"by_month"`
	Breakdown

	Sparse    bool         `json:"sparse" doc:"Too few stocks have a value for a Rank IC to mean much"`
	Warnings  []string     `json:"warnings"`
	Hindsight string       `json:"hindsight,omitempty" doc:"What the factor's outside knowledge could have seen; set by the caller"`
	LeftOut   tally.Counts `json:"left_out"`

	RankICs market.Series `json:"-"`
	Covered market.Series `json:"-"` // the share of the universe with a value
}

// Compare tests each candidate on the dates and stocks that all of them have.
func Compare(candidates []Candidate, data Data, o Options) (Comparison, error) {
	return CompareInStages(context.Background(), candidates, data, o, nil)
}

// standing sums up the Rank IC and the layers. Its doubts are those of the shared sample, until detail has tested the factor's own.
func (l *lab) standing(d *daily, variants int) Result {
	r := Result{
		Name: d.Name, Trade: d.Trade, RankIC: summarise(d.rankIC, d.overlap), RankICs: market.Series{Values: d.onDates(d.rankIC)},
		ByYear: d.byPeriod(len("2006")), ByMonth: d.byPeriod(len("2006-01")),
	}
	for _, t := range d.rows {
		r.RankICs.Dates = append(r.RankICs.Dates, d.Dates[t])
	}
	r.Interval = econ.AgainstZero(r.RankICs.Values, econ.CompareOptions{Overlap: d.overlap, Variants: variants})
	if r.RankIC.IR != nil {
		r.AnnualIR = new(*r.RankIC.IR * math.Sqrt(backtest.TradingDaysPerYear/float64(max(l.Horizon, l.periodDays(), spacing(d.rows)))))
	}
	if r.Layers, r.Spread = d.summariseLayers(l.Trading.Layers); len(r.Layers) > 0 {
		r.Monotonicity = monotonicity(r.Layers)
	}
	l.doubt(&r, d)
	return r
}

func (l *lab) doubt(r *Result, d *daily) {
	r.Sparse, r.Warnings = l.judge(d, r.Name)
	r.Warnings = append(r.Warnings, l.treatmentWarnings(d.sample)...)
}

// detail adds the slower tests, and those on all the stocks that the factor covers.
func (l *lab) detail(ctx context.Context, r *Result, d *daily) error {
	r.IC, r.Autocorrelation, r.LeftOut = summarise(d.ic, d.overlap), mean(d.autocorrelation), l.leftOut(d)
	r.Regression = summariseRegression(d.coefficient, d.t, d.overlap)
	r.Layers, _ = d.summariseLayers(l.Trading.Layers) // now with their turnover
	own := d
	if d.count(unshared) > 0 {
		own = l.alone(d.subject).measureInPassing(fmt.Sprintf("testing %s on its own stocks", d.Name))[0]
	}
	r.OwnRankIC = summarise(own.rankIC, own.overlap)
	r.Coverage, r.Covered = l.coverage(own.sample)
	l.doubt(r, own)
	return ctx.Err()
}
