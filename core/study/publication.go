package study

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"tidings/core/market"
	"tidings/core/tally"
)

// The ways to treat the market's part in a return around publication.
const (
	adjustBeta = "beta"
	adjustRaw  = "raw"
)

// minBetaDays is the fewest daily returns that give a stock its own beta; with fewer it is 1.
const minBetaDays = 20

// reactions measures how stocks moved around their texts.
type reactions struct {
	closes market.Execution // adjusted, each in its own day's row
	clock  market.Clock     // without a lead: a label follows its text's own time
	// before and after count closes on each side of the text, from 1.
	before, after int
	// level is the market's on each trading day, or nil for raw returns.
	level []float64
}

func (r *run) publicationCurriculum(ctx context.Context, samples []sample) (curriculum, error) {
	if r.plan.Shape.Days > 0 {
		return curriculum{}, fmt.Errorf("with these parameters a sample of %s holds several documents, which have no one time of publication; use --target return", r.spec.Plugin)
	}
	closes, err := r.execute(market.SameClose)
	if err != nil {
		return curriculum{}, err
	}
	x := reactions{closes: closes.Execution, clock: market.Clock{Market: r.prices.Market, Days: r.prices.Dates}, before: r.spec.ClosesBefore, after: r.spec.ClosesAfter}
	c := curriculum{classify: byCuts(r.plan.Target.Cuts)}
	if r.spec.Adjust == adjustBeta {
		if x.level, err = r.marketLevel(ctx, x); err != nil {
			return c, err
		}
		_ = binary.Write(r.data, binary.LittleEndian, x.level) // a hash never fails
		c.adjust = x.subtractMarket
	}
	if c.examples = x.examples(samples, &r.record.LeftOut); len(c.examples) == 0 {
		return c, fmt.Errorf("no text has a return around its publication: %s; import prices, and any --index, for the texts' dates", r.record.LeftOut)
	}
	return c, nil
}

// marketLevel returns the closes of the run's index, or else the value of all stocks held in equal weights.
func (r *run) marketLevel(ctx context.Context, x reactions) ([]float64, error) {
	if r.spec.Index == "" {
		return x.equalWeightLevel(), nil
	}
	indices, err := r.Workspace.IndexLevels(ctx)
	if err != nil {
		return nil, err
	}
	ticker, err := r.prices.Market.IndexTicker(r.spec.Index)
	if err != nil || !slices.Contains(indices.Tickers, ticker) {
		return nil, fmt.Errorf("there is no index %q; this workspace has %v", r.spec.Index, indices.Tickers)
	}
	return indices.Fields[market.Close].Align(r.prices.Dates, []string{ticker}).Values, nil
}

func (x reactions) equalWeightLevel() []float64 {
	level := slices.Repeat([]float64{1}, len(x.clock.Days))
	for t := 1; t < len(level); t++ {
		var sum, count float64
		for stock := range x.closes.Price.Tickers {
			if r := x.gain(stock, t-1, t); !math.IsNaN(r) {
				sum, count = sum+r, count+1
			}
		}
		level[t] = level[t-1] * (1 + sum/max(count, 1))
	}
	return level
}

// gain is a stock's return between two closes, or NaN unless it traded on both days and all between.
func (x reactions) gain(stock, from, to int) float64 {
	for t := from; t <= to; t++ {
		if !x.closes.Tradable(t, stock) {
			return math.NaN()
		}
	}
	return x.closes.Price.Get(to, stock)/x.closes.Price.Get(from, stock) - 1
}

// span returns the rows of the closes that enclose a text. A bare date may mean
// any hour of its day, so that day's close is on neither side.
func (x reactions) span(t *text) (from, to int, priced bool) {
	at := t.Published
	if at.IsZero() {
		at = t.Received
	}
	next := x.clock.Arrive(at)
	from, to = next.Row-x.before, next.Row+x.after-1
	if t.DateOnly && next.Row > 0 && x.clock.Days[next.Row-1] == market.DateOf(at.In(x.clock.Market.Zone())) {
		from--
	}
	return from, to, from >= 0 && to < len(x.clock.Days) && next.Counted == x.clock.Days[next.Row]
}

// examples pairs samples with their stocks' raw returns, and the market's over the same closes.
func (x reactions) examples(samples []sample, leftOut *tally.Counts) []example {
	examples := make([]example, 0, len(samples))
	for s := range each(samples) {
		from, to, priced := x.span(s.latest())
		if !priced {
			leftOut.Add("training texts without closes on both sides", 1)
			continue
		}
		e := example{sample: s, target: x.gain(s.latest().stock, from, to), since: x.clock.Days[from+1], known: x.clock.Days[to]}
		if x.level != nil {
			e.market = x.level[to]/x.level[from] - 1
		}
		switch {
		case math.IsNaN(e.target):
			leftOut.Add("training texts about a stock that was not trading", 1)
		case math.IsNaN(e.market):
			leftOut.Add("training texts without index levels", 1)
		default:
			examples = append(examples, e)
		}
	}
	return examples
}

// subtractMarket takes beta times the market's return from each target, with betas from the days from <= day < to.
func (x reactions) subtractMarket(from, to market.Date, sets ...[]example) {
	first, _ := slices.BinarySearch(x.clock.Days, from)
	end, _ := slices.BinarySearch(x.clock.Days, to)
	betas := map[int]float64{}
	for _, set := range sets {
		for i, e := range set {
			stock := e.latest().stock
			if _, known := betas[stock]; !known {
				betas[stock] = x.beta(stock, max(first, 1), end)
			}
			set[i].target -= betas[stock] * e.market
		}
	}
}

// beta is the slope of a stock's daily returns on the market's, over the rows first <= t < end.
func (x reactions) beta(stock, first, end int) float64 {
	var own, markets []float64
	for t := first; t < end; t++ {
		if r, m := x.gain(stock, t-1, t), x.level[t]/x.level[t-1]-1; finite(r) && finite(m) {
			own, markets = append(own, r), append(markets, m)
		}
	}
	if len(own) >= minBetaDays {
		if _, slope := stat.LinearRegression(markets, own, nil, false); finite(slope) {
			return slope
		}
	}
	return 1
}
