package evaluate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"tidings/core/factor"
	"tidings/core/market"
	"tidings/core/tally"
)

// This file says how far a result can be trusted.

// Coverage says how much of the universe a factor has values for, on the dates on which it has any.
type Coverage struct {
	Days       int     `json:"days"`
	MeanStocks float64 `json:"mean_stocks"`
	MeanShare  float64 `json:"mean_share"`
}

// coverage also returns the share on each rebalancing date.
func (l *lab) coverage(s *sample) (c Coverage, shares market.Series) {
	rows := s.dated()
	isDaily := spacing(rows) == 1
	for t, day := range s.days {
		share := float64(day.covered) / float64(max(day.trading, 1))
		c.MeanStocks, c.MeanShare = c.MeanStocks+float64(day.covered), c.MeanShare+share
		if !s.has(t) && !isDaily {
			share = math.NaN()
		}
		if l.isDue(t) {
			shares.Dates, shares.Values = append(shares.Dates, s.Dates[t]), append(shares.Values, share)
		}
	}
	days := float64(max(len(rows), 1))
	return Coverage{len(rows), c.MeanStocks / days, c.MeanShare / days}, shares
}

// spacing returns the usual number of trading days between a factor's dates: 1 if it is daily.
func spacing(rows []int) int {
	if len(rows) < 2 {
		return 1
	}
	gaps := make([]float64, len(rows)-1)
	for i := range gaps {
		gaps[i] = float64(rows[i+1] - rows[i])
	}
	return int(factor.Median(gaps))
}

// completed returns the rows with values whose forward return ends within the prices.
func (l *lab) completed(d *daily) []int {
	lag := 0
	for _, s := range l.subjects {
		lag = max(lag, s.execution.Lag)
	}
	return slices.DeleteFunc(slices.Clone(d.rows), func(t int) bool { return l.exit(t)+lag >= len(d.Dates) })
}

// leftOut accounts for every value and date that has no part in the Rank IC.
func (l *lab) leftOut(d *daily) tally.Counts {
	counts, completed := d.leftOut(), l.completed(d)
	var untradable, thin, constant []int // values, by date
	for _, t := range completed {
		untradable = append(untradable, len(d.Order[t])-d.pairs[t])
		if d.pairs[t] < l.MinStocks {
			thin = append(thin, d.pairs[t])
		} else if math.IsNaN(d.rankIC[t]) {
			constant = append(constant, d.pairs[t])
		}
	}
	due := len(slices.DeleteFunc(slices.Clone(l.next[l.from:l.to]), func(next int) bool { return next == 0 }))
	counts.Add("values of stocks not trading on the execution day", sum(untradable))
	counts.Add("dates without any value", due-len(d.rows))
	for _, left := range []struct {
		why           string
		dates, values int
	}{
		{"whose forward return is not complete", len(d.rows) - len(completed), d.count(kept) - sum(untradable) - sum(d.pairs)},
		{fmt.Sprintf("with fewer than %d stocks", l.MinStocks), len(thin), sum(thin)},
		{"on which the factor or the return is constant", len(constant), sum(constant)},
	} {
		counts.Add("dates "+left.why, left.dates)
		counts.Add("values on dates "+left.why, left.values)
	}
	counts.Add("returns that end in a suspension or delisting (kept, at the last price)", sum(d.held))
	counts.Add("returns without a market value (left out of the regression only)", sum(d.weightless))
	counts.Add("price dates that the calendar has closed", l.prices.OffCalendar)
	return counts
}

// judge says whether a sample is too sparse, and warns where its IC says little.
func (l *lab) judge(d *daily, name string) (sparse bool, warnings []string) {
	// Below these, a mean IC rests on a small, self-selected part of the market or of the time.
	const thinShare, thinStocks, fewPeriods = 0.1, 100, 10
	var counts []float64
	enough := 0
	for _, t := range l.completed(d) {
		if counts = append(counts, float64(d.pairs[t])); d.pairs[t] >= l.MinStocks {
			enough++
		}
	}
	coverage, _ := l.coverage(d.sample)
	typical, days := factor.Median(counts), market.CountPresent(d.rankIC)
	sparse = len(d.rows) == 0 || 2*enough < len(counts) || coverage.MeanShare < thinShare && typical < thinStocks
	warn := func(format string, args ...any) (bool, []string) {
		return sparse, []string{name + " " + fmt.Sprintf(format, args...)}
	}
	switch {
	case len(d.rows) == 0:
		return warn("is too sparse for a %s Rank IC: it has no value in this universe and period.", l.Rebalance)
	case len(counts) == 0:
		return warn("has no Rank IC: the prices end before any %s is complete. Shorten the horizon or import later prices.", l.Return())
	case sparse:
		return warn("is too sparse for a %s Rank IC: a typical day has %.0f stocks with a value (%.1f%% of the universe), and %d of %d days reach the %d needed. Draw no conclusion from its figures.",
			l.Rebalance, typical, 100*coverage.MeanShare, enough, len(counts), l.MinStocks)
	case days == 0:
		return warn("has no Rank IC: on every date with enough stocks, the factor or the return is the same for all of them.")
	case days < fewPeriods*d.overlap:
		return warn("has too few dates (%d) to span %d %ss that do not overlap; its figures are very uncertain.", days, fewPeriods, l.Return())
	}
	return false, []string{}
}

// treatmentWarnings says where the treatment did less, or more, than it seems to.
func (l *lab) treatmentWarnings(s *sample) (warnings []string) {
	const worthAWarning = 0.1
	for _, lack := range []struct {
		reason
		what string
	}{{sizeless, "a market value"}, {unclassed, "an industry"}, {unmatched, "a factor to be orthogonalised against"}} {
		if share := float64(s.count(lack.reason)) / float64(s.count(kept)); share > worthAWarning {
			warnings = append(warnings, fmt.Sprintf("%.0f%% of the values of %s lack %s as of their date, and are not neutralised on it.", 100*min(share, 1), s.Name, lack.what))
		}
	}
	tied := len(slices.DeleteFunc(slices.Clone(s.days), func(d sampleDay) bool { return !d.mostlyTied }))
	exposed := l.neutralises(OnIndustry) && l.universe.HasIndustries || l.neutralises(OnSize) && l.universe.HasSizes || l.against != nil
	if exposed && 2*tied > len(s.dated()) {
		warnings = append(warnings, s.Name+" gives most stocks the same value on most dates. Neutralising then orders those stocks by their exposures alone, "+
			"so its ranks and portfolios may say more about size and industry than about it. Check with --raw.")
	}
	if n := s.count(infinite); n > 0 {
		warnings = append(warnings, fmt.Sprintf("%d values of %s are infinite, or beyond ±%g, and were left out.", n, s.Name, largest))
	}
	return warnings
}

// sharingWarnings says when the shared sample is a poor stand-in for the factors' own.
func (l *lab) sharingWarnings(shared *daily, c Comparison) (warnings []string) {
	const little = 0.5
	cells := func(c Coverage) float64 { return float64(c.Days) * c.MeanStocks }
	byCells := func(a, b Result) int { return cmp.Compare(cells(a.Coverage), cells(b.Coverage)) }
	widest, narrowest := slices.MaxFunc(c.Factors, byCells), slices.MinFunc(c.Factors, byCells)
	if share := cells(c.Shared) / cells(widest.Coverage); share < little {
		warnings = append(warnings, fmt.Sprintf("The dates and stocks that the factors share are %.0f%% of those that %s covers; %s covers the fewest. Every figure but a factor's own Rank IC and coverage describes the shared ones.",
			100*share, widest.Name, narrowest.Name))
	}
	if sparse, why := l.judge(shared, "The shared sample"); sparse && !narrowest.Sparse {
		warnings = append(warnings, why...)
	}
	most := slices.MaxFunc(c.Factors, func(a, b Result) int { return a.RankIC.Days - b.RankIC.Days }).RankIC.Days
	for _, r := range c.Factors {
		if days := r.RankIC.Days; days > 0 && 10*days < 9*most {
			warnings = append(warnings, fmt.Sprintf("%s is constant on %d more dates than another factor, so their means describe different days. Each verdict uses the dates on which both of its pair have a Rank IC.", r.Name, most-days))
		}
	}
	if slices.ContainsFunc(c.Factors, func(r Result) bool { return r.Trade != c.Factors[0].Trade }) {
		warnings = append(warnings, "The factors trade at different times, so a difference between them may come from the timing and not from the scores.")
	}
	return warnings
}

// dataWarnings reports the doubts that come from the workspace and not from a factor.
func (l *lab) dataWarnings() []string {
	warnings := []string{}
	if n := l.subjects[0].execution.Doubtful; n > 0 {
		warnings = append(warnings, fmt.Sprintf("After %d gaps in a stock's prices, preclose is not the last close stored. Each is taken for a dividend or split during a suspension; "+
			"if rows are missing instead, their returns are lost. Import the missing rows, or adj_factor.", n))
	}
	if n := l.prices.Dropped(); n > 0 {
		warnings = append(warnings, fmt.Sprintf("%d moves of a close were taken for splits or a moved base, and count as a return of 0. Import preclose or adj_factor; tidings health lists them.", n))
	}
	if n := l.universe.UndatedMembers; n > 0 {
		warnings = append(warnings, fmt.Sprintf("%d members of %s have no entry or exit date, so today's list stands for the past and favours survivors.", n, l.universe.Name))
	}
	return warnings
}
