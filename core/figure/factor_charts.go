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

func cumulativeIC(c evaluate.Comparison, colors Palette) Chart {
	chart := Chart{
		ID: "cumulative-rank-ic", Title: "Cumulative Rank IC", Kind: Lines, YLabel: "Sum of Rank ICs", Unit: Number,
		Note: fmt.Sprintf("Spearman correlation with the %s, on dates with at least %d stocks.", c.Options.Return(), c.Options.MinStocks) + caveats(c.Factors...),
		X:    dateLabels(c.Factors[0].RankICs.Dates),
	}
	for _, r := range c.Factors {
		sums, sum := slices.Clone(r.RankICs.Values), 0.0
		for t, ic := range sums {
			if !math.IsNaN(ic) {
				sum += ic
				sums[t] = sum
			}
		}
		chart.Series = append(chart.Series, Series{Name: r.Name, Color: colors[r.Name], Y: points(sums)})
	}
	if !slices.ContainsFunc(c.Factors, func(r evaluate.Result) bool { return r.RankIC.Days > 0 }) {
		chart.Empty = "No date has a Rank IC."
	}
	return chart
}

func coverage(c evaluate.Comparison, colors Palette) Chart {
	chart := Chart{
		ID: "coverage", Title: "Coverage", Kind: Lines, YLabel: "Share of the universe", Unit: Percent,
		Note: "The share of the universe's trading stocks that have a factor value.",
		X:    dateLabels(c.Factors[0].Covered.Dates),
	}
	for _, r := range c.Factors {
		chart.Series = append(chart.Series, Series{Name: r.Name, Color: colors[r.Name], Y: points(r.Covered.Values)})
	}
	return chart
}

func layerNote(o evaluate.Options) string {
	return "The portfolios are " + o.Terms() + "."
}

func noLayers(o evaluate.Options) string {
	return fmt.Sprintf("No date has %d tradable stocks with differing values, so there are no layers.", o.Trading.MinStocks)
}

func layerExcess(c evaluate.Comparison, colors Palette) Chart {
	chart := Chart{
		ID: "layer-excess-return", Title: "Excess return by layer", Kind: Bars, YLabel: "Over all the stocks tested", Unit: Percent,
		Note: fmt.Sprintf("The mean %s, in equal weights and before costs.%s%s", c.Options.Return(), whiskerNote, caveats(c.Factors...)), Empty: noLayers(c.Options),
	}
	for k := range c.Options.Trading.Layers {
		chart.X = append(chart.X, layerName(k, c.Options.Trading.Layers))
	}
	for _, r := range c.Factors {
		excess := make([]evaluate.Summary, len(chart.X))
		for k, layer := range r.Layers {
			excess[k], chart.Empty = layer.Excess, ""
		}
		chart.Series = append(chart.Series, means(r.Name, colors[r.Name], excess))
	}
	return chart
}

const whiskerNote = " Whiskers reach two Newey-West standard errors."

// means returns a factor's series: each summary's mean, with its whiskers.
func means(name, color string, summaries []evaluate.Summary) Series {
	series := Series{Name: name, Color: color}
	for _, s := range summaries {
		var low, high *float64
		if s.T != nil && *s.T != 0 {
			reach := 2 * math.Abs(*s.Mean / *s.T)
			low, high = new(*s.Mean-reach), new(*s.Mean+reach)
		}
		series.Y, series.Low, series.High = append(series.Y, s.Mean), append(series.Low, low), append(series.High, high)
	}
	return series
}

func layerCurves(position int, r evaluate.Result, o evaluate.Options) Chart {
	chart := Chart{
		ID: fmt.Sprintf("layers-%d", position+1), Title: "Layers of " + r.Name, Kind: Lines, YLabel: "Value of 1 invested", Unit: Number,
		Note: layerNote(o) + caveats(r), X: dateLabels(r.Traded.Dates), Series: []Series{},
	}
	if len(r.Traded.Layers) == 0 {
		chart.Empty = noLayers(o)
		return chart
	}
	for k, layer := range r.Traded.Layers {
		chart.Series = append(chart.Series, Series{Name: layerName(k, o.Trading.Layers), Color: layerColor(k, o.Trading.Layers), Y: points(layer.Value)})
	}
	chart.Series = append(chart.Series, Series{Name: "Universe", Color: benchmarkColor, Dashed: true, Y: points(r.Traded.Benchmark.Value)})
	return chart
}
