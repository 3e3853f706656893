package econ

import (
	"cmp"
	"fmt"

	"gonum.org/v1/gonum/floats"
)

// The defaults and limits of CausalityOptions.
const (
	DefaultPeriods = 60
	mostPeriods    = 500
	mostLags       = 60
	// mostCompared is the highest order that the criteria weigh.
	mostCompared = 10
)

// CausalityOptions shape the VARs. A zero field takes its default.
type CausalityOptions struct {
	Lags    int `json:"lags,omitempty" toml:"lags" doc:"By default SC chooses, from 1 to 10"`
	Periods int `json:"periods,omitempty" toml:"periods" doc:"How far the impulse responses reach"`
}

// Check finds the mistakes that need no data to see.
func (o CausalityOptions) Check() error {
	switch {
	case o.Lags < 0 || o.Lags > mostLags:
		return fmt.Errorf("--lags must be between 1 and %d, not %d", mostLags, o.Lags)
	case o.Periods < 0 || o.Periods > mostPeriods:
		return fmt.Errorf("--periods must be between 1 and %d, not %d", mostPeriods, o.Periods)
	}
	return nil
}

// Dynamics is a VAR of two series, and what follows from it.
type Dynamics struct {
	Orders  Orders     `json:"orders"`
	VAR     *VAR       `json:"var"`
	Granger [2]Granger `json:"granger" doc:"From the first series to the second, and back"`
	// AtAIC is no verdict: AIC often picks the very lag at which a lead shows by chance.
	AtAIC     *[2]Granger `json:"granger_at_aic,omitempty" doc:"The tests at AIC's order, where SC chose another"`
	Responses []Response  `json:"responses"`
}

// Causality says which of two series moves first.
type Causality struct {
	Observations int         `json:"observations"`
	Levels       [2]UnitRoot `json:"adf_levels"`
	Changes      [2]UnitRoot `json:"adf_changes"`
	// Dynamics is that of the series as given.
	Dynamics
	Johansen    Cointegration `json:"johansen"`
	Differenced *Dynamics     `json:"differenced,omitempty" doc:"With changes in place of each series that is not stationary; absent if both are"`
	Tied        *[2]Granger   `json:"toda_yamamoto,omitempty" doc:"Tests that allow for a long-run tie, where Johansen's finds one between levels that are not stationary"`
}

// Reliable returns the dynamics on which a verdict can rest: an F test on a unit root errs too often.
func (c Causality) Reliable() Dynamics { return *cmp.Or(c.Differenced, &c.Dynamics) }

// NewCausality runs every test on two series of one length. The first is ordered first in the impulse responses.
func NewCausality(a, b Variable, o CausalityOptions) (c Causality, err error) {
	if err := cmp.Or(o.Check(), checkPair(a, b, o.Lags)); err != nil {
		return c, err
	}
	c.Observations = len(a.Values)
	given := []Variable{a, b}
	if c.Dynamics, err = newDynamics(given, o); err != nil {
		return c, err
	}
	stationary := make([]Variable, len(given))
	for i, v := range given {
		if c.Levels[i], err = ADF(v); err != nil {
			return c, err
		}
		if c.Changes[i], err = ADF(v.Changes()); err != nil {
			return c, err
		}
		if stationary[i] = v.from(1); !c.Levels[i].IsStationary() {
			stationary[i] = v.Changes()
		}
	}
	if c.Johansen, err = Johansen(a, b, c.VAR.Lags); err != nil || c.Levels[0].IsStationary() && c.Levels[1].IsStationary() {
		return c, err
	}
	c.Differenced = &Dynamics{}
	if *c.Differenced, err = newDynamics(stationary, o); err != nil || c.Levels[0].IsStationary() || c.Levels[1].IsStationary() || c.Johansen.Rank == 0 {
		return c, err
	}
	tied, err := bothWays(TodaYamamoto, given, c.VAR.Lags)
	c.Tied = &tied
	return c, err
}

func newDynamics(pair []Variable, o CausalityOptions) (d Dynamics, err error) {
	const observationsPerOrder = 10
	if d.Orders, err = CompareOrders(pair, min(mostCompared, len(pair[0].Values)/observationsPerOrder)); err != nil {
		return d, err
	}
	lags := cmp.Or(o.Lags, 1+floats.MinIdx(d.Orders.SC[1:]))
	if d.VAR, err = FitVAR(pair, lags); err != nil {
		return d, err
	}
	if d.Granger, err = bothWays(GrangerTest, pair, lags); err != nil {
		return d, err
	}
	if byAIC := 1 + floats.MinIdx(d.Orders.AIC[1:]); o.Lags == 0 && byAIC != lags {
		d.AtAIC = &[2]Granger{}
		if *d.AtAIC, err = bothWays(GrangerTest, pair, byAIC); err != nil {
			return d, err
		}
	}
	d.Responses, err = d.VAR.Responses(cmp.Or(o.Periods, DefaultPeriods))
	return d, err
}

// Across returns the response of each Granger test's effect to its cause.
func (d Dynamics) Across() [2]Response { return [2]Response{d.Responses[2], d.Responses[1]} }
