package evaluate

import (
	"fmt"
	"slices"
	"strings"

	"tidings/core/backtest"
	"tidings/core/econ"
	"tidings/core/factor"
)

// This file states how the numbers were made.

func (l *lab) sampleConventions() []string {
	conventions := []string{
		"A run's value dated T uses only text available before T's close; an imported factor's dates are taken on trust. Returns start at its execution price.",
		l.universeConvention(), l.treatmentConvention(),
	}
	if l.Rebalance != Daily {
		conventions = append(conventions, fmt.Sprintf("Rebalancing is %s, on the factor's latest values at each period's last trading day.", l.Rebalance))
	}
	return conventions
}

func (l *lab) universeConvention() string {
	u := l.universe
	dated, st, listings := "as of each date", "ST stocks are left out", fmt.Sprintf("so are those listed for under %d days", *l.NewDays)
	if u.UndatedMembers > 0 {
		dated = "whose undated members count on every date"
	}
	if !u.HasST {
		st, listings = "The prices carry no ST flag", fmt.Sprintf("stocks listed for under %d days are left out", *l.NewDays)
	}
	if !u.HasListings {
		listings = "the workspace has no listing dates, so new stocks stay in"
	}
	return fmt.Sprintf("Universe: %s, %s. %s; %s. A stock without text is missing, not zero.", u.Name, dated, st, listings)
}

func (l *lab) treatmentConvention() string {
	text := "Factor values are used as they are."
	if !l.Raw {
		var exposures, absent []string
		for _, e := range []struct {
			option, name string
			known        bool
		}{{OnIndustry, "industry", l.universe.HasIndustries}, {OnSize, "log market value", l.universe.HasSizes}} {
			if l.neutralises(e.option) && e.known {
				exposures = append(exposures, e.name)
			} else if l.neutralises(e.option) {
				absent = append(absent, e.name)
			}
		}
		neutralised := "not neutralised"
		if exposures != nil {
			neutralised = "neutralised on " + strings.Join(exposures, " and ")
		}
		if absent != nil {
			neutralised += " (the workspace has no " + strings.Join(absent, " or ") + ")"
		}
		text = fmt.Sprintf("Each date's values are clipped at the median ± %d MAD, %s, and standardised.", factor.ClipMADs, neutralised)
	}
	if l.against != nil {
		var names []string
		for _, s := range l.against {
			names = append(names, s.Name)
		}
		text += " They are orthogonalised against the latest known values of " + strings.Join(names, ", ")
		if slices.ContainsFunc(l.subjects, func(s *subject) bool { return slices.Contains(names, s.Name) }) {
			text += ", though none against itself"
		}
		text += "."
	}
	if l.universe.Snapshot {
		text += " The industries are an undated snapshot, applied to every date."
	}
	return text
}

func (l *lab) testConventions(variants int) []string {
	regression := "the factor and industry dummies, unweighted because the prices have no market values"
	if l.universe.HasSizes {
		regression = "the factor, industry dummies and log market value, weighted by the square root of float market value"
	}
	conventions := []string{
		fmt.Sprintf("Rank IC: Spearman correlation with the %s, with average ranks, over the stocks that trade on the execution day, on dates with at least %d. IC is Pearson's. "+
			"No return is filtered; one that ends in a suspension or delisting ends at the last price. "+
			"ICIR is mean over sample deviation; t is Newey-West, with two lags for each later date whose return overlaps.", l.Return(), l.MinStocks),
		"Regression: each date's returns on " + regression + ".",
	}
	if len(l.subjects) > 1 {
		conventions = append(conventions, fmt.Sprintf("The factors are treated and tested on the dates and stocks that all of them have. "+
			"A verdict comes from a paired block bootstrap of the Rank ICs, and allows for picking any two of the %d factors tried in this workspace: "+
			"if all are equally good, some pair gets a winner at most about %g%% of the time.", variants, 100*econ.DefaultLevel))
	}
	return conventions
}

func (l *lab) layerConvention(traded backtest.Layered) string {
	cuts := fmt.Sprintf("Layers: %d, cut at the quantiles; tied stocks share the layers that they span. Highest less lowest is hypothetical.", l.Trading.Layers)
	if !l.Full {
		return cuts
	}
	limits := "Purchases are blocked at limit-up and sales at limit-down"
	if l.Trading.NoLimits {
		limits = "Price limits are not applied"
	} else if traded.Approximate {
		limits += ", approximately, since the closes may be adjusted"
	}
	return fmt.Sprintf("%s As portfolios they are %s. %s. The benchmark is the equal-weight universe without costs. "+
		"Annual returns compound over %d days and need a quarter of data.", cuts, l.Terms(), limits, backtest.TradingDaysPerYear)
}

// Terms says how the layers are traded.
func (o Options) Terms() string {
	holding := fmt.Sprintf("in tranches that take turns to rebalance on a %d-day cycle", o.Horizon)
	if o.Rebalance != Daily {
		holding = "rebalanced " + o.Rebalance
	}
	t := o.Trading
	var costs string
	if t.Cost != nil {
		costs = fmt.Sprintf("%.4g%% a side", *t.Cost*100)
	} else {
		costs = fmt.Sprintf("stamp duty and %.4g%% a side in commission and slippage", (*t.Commission+*t.Slippage)*100)
	}
	return fmt.Sprintf("%s-weighted, %s, after %s", t.Weights, holding, costs)
}
