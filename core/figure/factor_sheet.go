package figure

import (
	"fmt"
	"slices"

	"tidings/core/evaluate"
	"tidings/core/tally"
)

// FactorSheet lays out a comparison.
func FactorSheet(c evaluate.Comparison, origins []Origin, synthetic bool) Sheet {
	sheet := Sheet{
		Title:       "Factor comparison",
		Subtitle:    fmt.Sprintf("%s to %s · %ss · universe: %s", c.From, c.To, c.Options.Return(), c.Options.Universe),
		Synthetic:   synthetic,
		Warnings:    slices.Clone(c.Warnings),
		Summary:     []Table{icTable(c), layerSummary(c), regressionTable(c)},
		Charts:      []Chart{cumulativeIC(c), layerExcess(c)},
		Conventions: c.Conventions,
	}
	if len(c.Factors) == 1 {
		sheet.Title = "Factor test: " + c.Factors[0].Name
	} else {
		sheet.Summary = slices.Insert(sheet.Summary, 1, verdicts(c))
	}
	var leftOut []tally.Counts
	for i, r := range c.Factors {
		sheet.Warnings, leftOut = append(sheet.Warnings, r.Warnings...), append(leftOut, r.LeftOut)
		if c.Options.Full {
			sheet.Charts = append(sheet.Charts, layerCurves(i, r, c.Options))
		}
		if len(r.Layers) > 0 {
			sheet.Appendix = append(sheet.Appendix, layerTable(r, c.Options))
		}
	}
	sheet.Charts = append(sheet.Charts, coverage(c))
	addBreakdowns(&sheet, c)
	sheet.Appendix = append(sheet.Appendix, Accounts(origins, leftOut...)...)
	return sheet
}
