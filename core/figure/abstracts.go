package figure

import (
	"fmt"
	"strings"

	"tidings/core/econ"
	"tidings/core/event"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

// eventAbstract sets the return that could be traded apart from that which could not.
func eventAbstract(r event.Report) (sentences []string) {
	if r.Study != nil && r.Study.Events.Difference.Drift.T != nil {
		gap := r.Study.Events.Difference
		sentences = append(sentences, fmt.Sprintf("Over the tradable %s, the abnormal return after high scores less that after low scores is %s before costs (t = %s), which %s.",
			daySpan(r.FirstTradable, r.Options.After), finePercent(gap.Drift.Value), Decimal(gap.Drift.T, 1), significance(gap.Drift)))
		if gap.RunUp.Value != nil && gap.Reaction.Value != nil {
			sentences = append(sentences, fmt.Sprintf("The gap is %s before the score, and %s from the score to the first trade. Neither could have been earned.",
				finePercent(gap.RunUp.Value), finePercent(gap.Reaction.Value)))
		}
		if placebo := r.Study.Placebo.Difference.Drift; placebo.T != nil {
			sentences = append(sentences, fmt.Sprintf("On random dates, the same stocks show a gap of %s (t = %s), which %s.", finePercent(placebo.Value), Decimal(placebo.T, 1), significance(placebo)))
		}
	}
	if r.Panel != nil && r.Panel.Tradable.T != nil {
		sum := r.Panel.Tradable
		sentences = append(sentences, fmt.Sprintf("Allowing for past returns, one deviation of the score is followed by a tradable abnormal return of %s (t = %s), which %s.",
			Decimal(new(*sum.Value*100), 3)+"%", Decimal(sum.T, 1), significance(sum)))
	}
	return sentences
}

func significance(e econ.Estimate) string {
	if e.P != nil && *e.P < 0.05 {
		return "differs from zero at the 5% level"
	}
	return "cannot be told from zero"
}

func classifierAbstract(c study.Classification) []string {
	return []string{fmt.Sprintf("%s labels %s of %s test texts correctly (95%% interval: %s to %s). Always answering the commonest training class would score %s.",
		c.Name, percent(&c.Test.Accuracy), count(c.Test.Samples), percent(&c.Test.Interval.Low), percent(&c.Test.Interval.High), percent(&c.Test.Majority))}
}

func seedsAbstract(runs []SeedSpread) (sentences []string) {
	for _, run := range runs {
		if spread := run.RankICSpread; run.RankIC.Mean != nil && spread.Lowest != nil {
			sentences = append(sentences, fmt.Sprintf("%s has a mean Rank IC of %s. Its %d seeds alone range from %s to %s.",
				run.Name, Decimal(run.RankIC.Mean, 4), len(run.Seeds), Decimal(spread.Lowest, 4), Decimal(spread.Highest, 4)))
		}
	}
	return sentences
}

// findingsAbstract names the heaviest entries of the findings that list names.
func findingsAbstract(findings []sdk.Finding) (sentences []string) {
	const named, most = 5, 3
	for _, f := range findings {
		if !listsNames(f) || len(sentences) == most {
			continue
		}
		var names []string
		for _, w := range heaviest(f.Labels, f.Columns[0].Values, named) {
			names = append(names, fmt.Sprintf("%s (%s)", w.name, Significant(w.weight)))
		}
		if names != nil {
			sentences = append(sentences, fmt.Sprintf("Under “%s”, the heaviest are %s.", f.Title, strings.Join(names, ", ")))
		}
	}
	return sentences
}
