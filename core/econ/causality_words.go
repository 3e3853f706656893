package econ

import (
	"fmt"
	"math"
)

// Summary says what was found, in plain words, the verdict first.
func (c Causality) Summary() []string {
	d := c.Reliable()
	sentences := []string{c.verdict(d.Granger)}
	if c.Tied != nil && agree(*c.Tied, d.Granger) {
		sentences = append(sentences, "Tests on the levels that allow for a long-run tie agree (Toda-Yamamoto).")
	} else if c.Tied != nil {
		sentences = []string{
			"Which series leads is unclear, since the levels seem tied in the long run and two tests disagree.",
			"On changes, which leave out the tie's pull: " + sentences[0],
			"On levels, allowing for the tie (Toda-Yamamoto): " + c.verdict(*c.Tied),
		}
	}
	for i, test := range d.Granger {
		if !test.Leads() {
			sentences = append(sentences, fmt.Sprintf("There is no evidence that past %s helps to forecast %s (%s).", test.Cause, test.Effect, pText(test.P)))
			continue
		}
		sentences = append(sentences, fmt.Sprintf("Past %s helps to forecast %s (%s). %s", test.Cause, test.Effect, pText(test.P), describeResponse(d.Across()[i])))
	}
	return append(sentences, c.stationarity()...)
}

func agree(a, b [2]Granger) bool { return a[0].Leads() == b[0].Leads() && a[1].Leads() == b[1].Leads() }

func (c Causality) verdict(tests [2]Granger) string {
	a, b := c.Levels[0].Series, c.Levels[1].Series
	switch {
	case tests[0].Leads() && tests[1].Leads():
		return fmt.Sprintf("%s and %s each lead the other.", a, b)
	case tests[1].Leads():
		a, b = b, a
	case !tests[0].Leads():
		return fmt.Sprintf("Neither %s nor %s is found to lead the other.", a, b)
	}
	return fmt.Sprintf("%s leads %s, and no lead is found the other way.", a, b)
}

func describeResponse(r Response) string {
	peak := 1
	for h := 2; h < len(r.Values); h++ {
		if math.Abs(r.Values[h]) > math.Abs(r.Values[peak]) {
			peak = h
		}
	}
	return fmt.Sprintf("A typical upward shock to %s moves it most in period %d after, by %+.3g. Such shocks make %.1f%% of its variance, against %.1f%% in their own period alone.",
		r.Shock, peak, r.Values[peak], 100*r.VarianceShares[len(r.Values)-1], 100*r.VarianceShares[0])
}

func (c Causality) stationarity() (sentences []string) {
	for _, level := range c.Levels {
		finding := "is stationary (%s), so its level is used."
		if !level.IsStationary() {
			finding = "is not shown to be stationary (%s), so its changes are used."
		}
		sentences = append(sentences, level.Series+" "+fmt.Sprintf(finding, "ADF "+pText(level.P)))
	}
	switch {
	case c.Levels[0].IsStationary() || c.Levels[1].IsStationary():
		return append(sentences, "Cointegration concerns two series that are not stationary, so Johansen's test says nothing new here.")
	case c.Johansen.Rank == 0:
		return append(sentences, "No long-run tie between the levels is found (Johansen).")
	case c.Johansen.Rank == 1:
		return append(sentences, "The levels are cointegrated (Johansen): they do not drift apart for good, so in the long run at least one follows the other.")
	}
	return append(sentences, "Johansen's test takes both levels for stationary, against the ADF tests, so whether they are tied in the long run is unclear.")
}

// Warnings lists the reasons to doubt the summary.
func (c Causality) Warnings() (warnings []string) {
	const fewObservations = 100
	if c.Observations < fewObservations {
		warnings = append(warnings, fmt.Sprintf("With only %d observations the p-values are rough, and a real lead is easily missed.", c.Observations))
	}
	for i, level := range c.Levels {
		if !level.IsStationary() && !c.Changes[i].IsStationary() {
			warnings = append(warnings, fmt.Sprintf("Even the changes in %s are not shown to be stationary, so the tests may find a lead that is not there.", level.Series))
		}
	}
	if d := c.Reliable(); d.AtAIC != nil && !agree(*d.AtAIC, d.Granger) {
		warnings = append(warnings, fmt.Sprintf("The verdict depends on the order. SC chose %d; at AIC's %d, which sees slower leads but also more false ones: %s",
			d.VAR.Lags, d.AtAIC[0].Lags, c.verdict(*d.AtAIC)))
	}
	if m := c.Reliable().VAR; !m.Stable {
		warnings = append(warnings, fmt.Sprintf("The VAR is not stable (a root of %.4f), so its responses never fade and its tests are unreliable.", m.Roots[0]))
	}
	return warnings
}

// Conventions says how the figures were made.
func (c Causality) Conventions(o CausalityOptions) []string {
	order := fmt.Sprintf("Each VAR has the order with the lowest SC (Schwarz's criterion) from 1 to %d.", len(c.Orders.AIC)-1)
	if o.Lags > 0 {
		order = fmt.Sprintf("Each VAR has the order that was asked for, %d.", o.Lags)
	}
	return []string{
		"To lead is to help forecast, which need not mean to cause. Each direction is an F test at 5%, so about one unrelated pair in ten shows a lead one way or the other.",
		order + " The tests assume errors of constant variance.",
		fmt.Sprintf("Shocks are Cholesky's, with %s first: what the two series share within a period is credited to it, and is no evidence of a lead.", c.Levels[0].Series),
	}
}

func pText(p float64) string {
	if p < 0.001 {
		return "p < 0.001"
	}
	return fmt.Sprintf("p = %.3f", p)
}
