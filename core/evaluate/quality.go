package evaluate

import (
	"fmt"
	"math"

	"tidings/core/factor"
	"tidings/core/market"
)

// This file says how far a result can be trusted.

func (r *Result) warn(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// measureCoverage returns the rows on which the factor has any value, and averages its coverage over them.
func (b *bench) measureCoverage(values market.Panel, r *Result) (dated []int) {
	r.Covered = market.Series{Dates: values.Dates[b.from:b.to]}
	for t := b.from; t < b.to; t++ {
		var trading, covered float64
		for stock, v := range values.Row(t) {
			if b.eligible(t, stock) && b.prices.Traded(t, stock) {
				if trading++; !math.IsNaN(v) {
					covered++
				}
			}
		}
		share := covered / max(trading, 1)
		r.Covered.Values = append(r.Covered.Values, share)
		r.Coverage.MeanStocks += covered
		r.Coverage.MeanShare += share
		if market.CountPresent(values.Row(t)) > 0 {
			dated = append(dated, t)
		}
	}
	r.Coverage.MeanStocks /= float64(max(len(dated), 1))
	r.Coverage.MeanShare /= float64(max(len(dated), 1))
	return dated
}

// spacing returns the usual number of trading days between a factor's dates: 1 if it is daily.
func spacing(dated []int) int {
	if len(dated) < 2 {
		return 1
	}
	gaps := make([]float64, len(dated)-1)
	for i := range gaps {
		gaps[i] = float64(dated[i+1] - dated[i])
	}
	return int(factor.Median(gaps))
}

// judge counts the dates without an IC, and warns where the IC says little.
func (b *bench) judge(dated []int, ic []float64, pairs []int, overlap int, r *Result) {
	// Below these, a mean IC rests on a small, self-selected part of the market or of the time.
	const thinShare, thinStocks, fewPeriods = 0.1, 100, 10
	var thin, constant int
	var counts []float64
	for _, t := range dated {
		switch {
		case t+b.Horizon+b.execution.Lag >= len(ic):
			continue
		case pairs[t] < b.MinStocks:
			thin++
		case math.IsNaN(ic[t]):
			constant++
		}
		counts = append(counts, float64(pairs[t]))
	}
	r.LeftOut.Add("dates without any value", b.to-b.from-len(dated))
	r.LeftOut.Add("dates whose forward return is not complete", len(dated)-len(counts))
	r.LeftOut.Add(fmt.Sprintf("dates with fewer than %d stocks", b.MinStocks), thin)
	r.LeftOut.Add("dates on which the factor or the return is constant", constant)
	typical := factor.Median(counts)
	r.Sparse = len(dated) == 0 || 2*thin > len(counts) || r.Coverage.MeanShare < thinShare && typical < thinStocks
	switch days := r.RankIC.Days; {
	case len(dated) == 0:
		r.warn("%s is too sparse for a daily Rank IC: it has no value in this universe and period.", r.Name)
	case len(counts) == 0:
		r.warn("%s has no Rank IC: the prices end before any %d-day return is complete. Shorten the horizon or import later prices.", r.Name, b.Horizon)
	case r.Sparse:
		r.warn("%s is too sparse for a daily Rank IC: a typical day has %.0f stocks with a value (%.1f%% of the universe), and %d of %d days reach the %d needed. Draw no conclusion from its figures.",
			r.Name, typical, 100*r.Coverage.MeanShare, len(counts)-thin, len(counts), b.MinStocks)
	case days == 0:
		r.warn("%s has no Rank IC: on every date with enough stocks, the factor or the return is the same for all of them.", r.Name)
	case days < fewPeriods*overlap:
		r.warn("%s has %d dates of %d-day returns, fewer than %d periods that do not overlap; its figures are very uncertain.", r.Name, days, b.Horizon, fewPeriods)
	}
}

// checkExposures counts the values that neutralising cannot treat in full.
func (b *bench) checkExposures(values market.Panel, r *Result) {
	const worthAWarning = 0.1
	var all, sizeless, unclassed int
	for t := b.from; t < b.to; t++ {
		for stock, v := range values.Row(t) {
			if math.IsNaN(v) {
				continue
			}
			if all++; b.universe.HasSizes && !(b.universe.Cap(t, stock) > 0) {
				sizeless++
			}
			if b.universe.HasIndustries && b.universe.Industry(t, stock) == 0 {
				unclassed++
			}
		}
	}
	note := func(what string, count int) {
		r.LeftOut.Add(fmt.Sprintf("values without %s (kept, not neutralised on it)", what), count)
		if share := float64(count) / float64(all); share > worthAWarning {
			r.warn("%.0f%% of the values of %s lack %s as of their date, and are not neutralised on it.", 100*share, r.Name, what)
		}
	}
	note("a market value", sizeless)
	note("an industry", unclassed)
}

// checkData reports the doubts that come from the workspace and not from the factor.
func (b *bench) checkData(r *Result) {
	r.LeftOut.Add("price dates that the calendar has closed", b.prices.OffCalendar)
	if n := b.execution.Doubtful; n > 0 {
		r.warn("After %d gaps in a stock's prices, preclose is not the last close stored. Each is taken for a dividend or split during a suspension; "+
			"if rows are missing instead, their returns are lost. Import the missing rows, or adj_factor.", n)
	}
	if n := b.universe.UndatedMembers; n > 0 {
		r.warn("%d members of %s have no entry or exit date, so today's list stands for the past and favours survivors.", n, b.Universe)
	}
}

// checkAlike warns of each factor that has an IC on far fewer dates than another.
func checkAlike(results []Result) {
	const alike = 0.9
	most := 0
	for _, r := range results {
		most = max(most, r.RankIC.Days)
	}
	for i, r := range results {
		if !r.Sparse && r.RankIC.Days > 0 && float64(r.RankIC.Days) < alike*float64(most) {
			results[i].warn("%s has an IC on %d dates and another factor on %d, so their figures do not describe the same days.", r.Name, r.RankIC.Days, most)
		}
	}
}
