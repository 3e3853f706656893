package evaluate

import (
	"cmp"
	"context"
	"slices"

	"tidings/core/backtest"
	"tidings/core/market"
)

// Stage is what a comparison is still working on.
type Stage string

// The stages of a comparison, in order.
const (
	Ranking   Stage = "ranking" // some factors are still to come, and with them the verdicts
	Trading   Stage = "trading" // some factors' layers are still to be traded
	Detailing Stage = "detailing"
	Finished  Stage = "finished"
)

// batchFactors is how many factors are worth a pass over the returns.
const batchFactors = 4

// CompareInStages is Compare for a reader who is waiting. Unless show is nil, it is given the comparison as it grows, with
// each factor's Rank IC, interval and layers, and later the verdicts and the traded layers. None of those will change.
func CompareInStages(ctx context.Context, candidates []Candidate, data Data, o Options, show func(Comparison, Stage)) (Comparison, error) {
	l, err := newLab(candidates, data, o)
	if err != nil {
		return Comparison{}, err
	}
	l.abandoned = func() bool { return ctx.Err() != nil }
	c := &contest{lab: l, show: show, Comparison: Comparison{Scope: l.scope(), Pairs: []Pair{}, Variants: max(data.Variants, len(candidates))}}
	for _, stage := range []func(context.Context) error{c.rank, c.trade, c.detail} {
		if err := cmp.Or(stage(ctx), ctx.Err()); err != nil {
			return Comparison{}, err
		}
	}
	return c.Comparison, nil
}

// contest is a comparison under way.
type contest struct {
	Comparison
	lab  *lab
	all  []*daily
	show func(Comparison, Stage)
}

func (c *contest) publish(stage Stage) {
	if c.show != nil {
		shown := c.Comparison
		shown.Factors, shown.Warnings, shown.Conventions = slices.Clone(c.Factors), slices.Clone(c.Warnings), slices.Clone(c.Conventions)
		c.show(shown, stage)
	}
}

// rank tests the first factor alone if someone is waiting, and the rest in batches.
func (c *contest) rank(ctx context.Context) error {
	l := c.lab
	batches, tests := [][]*subject{l.subjects}, []func(*section, *daily){testRankIC, testLayers, testLinearly, testStability}
	if c.show != nil {
		batches, tests = slices.AppendSeq([][]*subject{l.subjects[:1]}, slices.Chunk(l.subjects[1:], batchFactors)), tests[:2]
	}
	for _, batch := range batches {
		measured := l.measure(l.samplesOf(batch), tests...)
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, d := range measured {
			c.all, c.Factors = append(c.all, d), append(c.Factors, l.standing(d, c.Variants))
		}
		if c.Shared, _ = l.coverage(c.all[0].sample); len(c.all) < len(l.subjects) {
			c.publish(Ranking)
		}
	}
	c.Pairs = pairs(c.all, c.Variants)
	return nil
}

func (c *contest) trade(ctx context.Context) (err error) {
	l, exchanges := c.lab, map[market.Trade]*backtest.Exchange{} // each works out the days' price limits once
	for i := 0; l.Full && i < len(c.all) && err == nil; i++ {
		if i == 0 || i%batchFactors == 1 {
			c.publish(Trading)
		}
		d := c.all[i]
		if exchanges[d.Trade] == nil {
			exchanges[d.Trade] = l.exchange(d.subject)
		}
		c.Factors[i].Traded, err = backtest.Layers(exchanges[d.Trade], l.signal(d.sample), l.Trading)
		err = cmp.Or(err, ctx.Err())
	}
	return err
}

func (c *contest) detail(ctx context.Context) error {
	l := c.lab
	if c.publish(Detailing); c.show != nil {
		l.test(c.all, testLinearly, testStability)
	}
	for i, d := range c.all {
		if err := l.detail(ctx, &c.Factors[i], d); err != nil {
			return err
		}
	}
	c.Conventions = slices.Concat(c.Conventions, l.testConventions(c.Variants), []string{l.layerConvention(c.Factors[0].Traded)})
	if l.Full {
		for i, part := range l.breakDown(c.all) {
			c.Factors[i].Breakdown = part
		}
	}
	if len(c.all) == 1 {
		return nil
	}
	for i, likeness := range l.likeness(c.all) {
		c.Pairs[i].ValueCorrelation = likeness
	}
	for i, ics := range l.uniqueICs(c.all) {
		c.Factors[i].Unique = new(summarise(ics, c.all[i].overlap))
	}
	c.Warnings = append(c.Warnings, l.sharingWarnings(c.all[0], c.Comparison)...)
	return nil
}
