package figure

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"tidings/core/evaluate"
)

// caveats repeats the gravest warnings under a chart, which may be passed on alone.
func caveats(results ...evaluate.Result) string {
	note := ""
	add := func(caveat string, applies func(evaluate.Result) bool) {
		var names []string
		for _, r := range results {
			if applies(r) {
				names = append(names, r.Name)
			}
		}
		if names != nil {
			note += fmt.Sprintf(" %s: %s.", caveat, strings.Join(names, ", "))
		}
	}
	add("Too sparse to draw conclusions from", func(r evaluate.Result) bool { return r.Sparse })
	add("With outside knowledge that could have seen this period", func(r evaluate.Result) bool { return r.Hindsight != "" })
	return note
}

func cumulativeIC(c evaluate.Comparison) Chart {
	chart := Chart{
		ID: "cumulative-rank-ic", Title: "Cumulative Rank IC", Kind: Lines, YLabel: "Sum of daily Rank IC", Unit: Number,
		Note: fmt.Sprintf("Spearman correlation with the %d-day forward return, on dates with at least %d stocks.", c.Options.Horizon, c.Options.MinStocks) + caveats(c.Factors...),
		X:    dateLabels(c.Factors[0].IC.Dates),
	}
	for i, r := range c.Factors {
		sums, sum := slices.Clone(r.IC.Values), 0.0
		for t, ic := range sums {
			if !math.IsNaN(ic) {
				sum += ic
				sums[t] = sum
			}
		}
		chart.Series = append(chart.Series, Series{Name: r.Name, Color: FactorColor(i), Y: points(sums)})
	}
	if !slices.ContainsFunc(c.Factors, func(r evaluate.Result) bool { return r.RankIC.Days > 0 }) {
		chart.Empty = "No date has a Rank IC."
	}
	return chart
}

func coverage(c evaluate.Comparison) Chart {
	chart := Chart{
		ID: "coverage", Title: "Coverage", Kind: Lines, YLabel: "Share of the universe", Unit: Percent,
		Note: "The share of the universe's trading stocks that have a factor value.",
		X:    dateLabels(c.Factors[0].Covered.Dates),
	}
	for i, r := range c.Factors {
		chart.Series = append(chart.Series, Series{Name: r.Name, Color: FactorColor(i), Y: points(r.Covered.Values)})
	}
	return chart
}

func layerNote(o evaluate.Options) string {
	return fmt.Sprintf("Equal weight, held %d trading days in staggered tranches, after costs of %g%% a side.", o.Horizon, *o.Cost*100)
}

func noLayers(o evaluate.Options) string {
	return fmt.Sprintf("No date has %d tradable stocks with differing values, so there are no layers.", max(o.MinStocks, o.Layers))
}

func layerExcess(c evaluate.Comparison) Chart {
	chart := Chart{
		ID: "layer-excess-return", Title: "Annual excess return by layer", Kind: Bars, YLabel: "Over the equal-weight universe", Unit: Percent,
		Note: layerNote(c.Options) + caveats(c.Factors...), Empty: noLayers(c.Options),
	}
	for k := range c.Options.Layers {
		chart.X = append(chart.X, layerName(k, c.Options.Layers))
	}
	drawn := false
	for i, r := range c.Factors {
		series := Series{Name: r.Name, Color: FactorColor(i), Y: make([]*float64, c.Options.Layers)}
		for k, layer := range r.Layers {
			series.Y[k], chart.Empty = layer.AnnualExcess, "The period is too short for annual returns."
			drawn = drawn || layer.AnnualExcess != nil
		}
		chart.Series = append(chart.Series, series)
	}
	if drawn {
		chart.Empty = ""
	}
	return chart
}

func layerCurves(position int, r evaluate.Result, o evaluate.Options) Chart {
	chart := Chart{
		ID: fmt.Sprintf("layers-%d", position+1), Title: "Layers of " + r.Name, Kind: Lines, YLabel: "Value of 1 invested", Unit: Number,
		Note: layerNote(o) + caveats(r), X: dateLabels(r.Layered.Dates), Series: []Series{},
	}
	if len(r.Layers) == 0 {
		chart.Empty = noLayers(o)
		return chart
	}
	for k, layer := range r.Layered.Layers {
		chart.Series = append(chart.Series, Series{Name: layerName(k, o.Layers), Color: layerColor(k, o.Layers), Y: points(layer.Value)})
	}
	chart.Series = append(chart.Series, Series{Name: "Universe", Color: benchmarkColor, Dashed: true, Y: points(r.Layered.Benchmark.Value)})
	return chart
}
