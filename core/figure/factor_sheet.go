package figure

import (
	"fmt"
	"slices"

	"tidings/core/evaluate"
	"tidings/core/tally"
)

// LeaderboardSheet lays out what is known of a comparison at any stage. The finished sheet begins the same way.
func LeaderboardSheet(c evaluate.Comparison, stage evaluate.Stage, colors Palette, synthetic bool) Sheet {
	sheet := Sheet{
		Title:     "Factor comparison",
		Subtitle:  fmt.Sprintf("%s to %s · %ss · universe: %s", c.From, c.To, c.Options.Return(), c.Options.Universe),
		Synthetic: synthetic,
		Warnings:  slices.Clone(c.Warnings),
		Summary:   []Table{leaderboard(c, stage)},
		Charts:    []Chart{cumulativeIC(c, colors), layerExcess(c, colors)},
	}
	if len(c.Factors) == 1 && stage != evaluate.Ranking {
		sheet.Title = "Factor test: " + c.Factors[0].Name
	}
	for _, r := range c.Factors {
		sheet.Warnings = append(sheet.Warnings, r.Warnings...)
	}
	return sheet
}

// FactorSheet lays out a finished comparison.
func FactorSheet(c evaluate.Comparison, origins []Origin, colors Palette, synthetic bool) Sheet {
	const fewPairs = 10
	sheet := LeaderboardSheet(c, evaluate.Finished, colors, synthetic)
	sheet.Abstract, sheet.Conventions = comparisonAbstract(c), c.Conventions
	if len(c.Pairs) > fewPairs {
		sheet.Appendix = []Table{verdicts(c)}
	} else if len(c.Pairs) > 0 {
		sheet.Summary = append(sheet.Summary, verdicts(c))
	}
	sheet.Summary = append(sheet.Summary, icTable(c), layerSummary(c), regressionTable(c))
	var leftOut []tally.Counts
	for i, r := range c.Factors {
		if leftOut = append(leftOut, r.LeftOut); c.Options.Full {
			sheet.Charts = append(sheet.Charts, layerCurves(i, r, c.Options))
		}
		if len(r.Layers) > 0 {
			sheet.Appendix = append(sheet.Appendix, layerTable(r, c.Options))
		}
	}
	sheet.Charts = append(sheet.Charts, coverage(c, colors))
	addBreakdowns(&sheet, c, colors)
	sheet.Appendix = append(sheet.Appendix, Accounts(origins, leftOut...)...)
	return sheet
}
