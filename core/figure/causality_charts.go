package figure

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"tidings/core/econ"
	"tidings/core/series"
)

const varianceNote = "The share of a series' forecast-error variance that the other's shocks make. Its own make the rest."

func pairChart(p series.Pair) Chart {
	chart := Chart{
		ID: "series", Title: p.Names[0] + " and " + p.Names[1], Note: "Each less its mean and over its deviation, so that they share an axis.",
		Kind: Lines, YLabel: "Standard deviations", Unit: Number, X: dateLabels(p.Dates),
	}
	if p.Dates == nil {
		chart.Kind, chart.X = Curve, counting(1, p.Len())
	}
	for i, values := range p.Values {
		chart.Series = append(chart.Series, Series{Name: p.Names[i], Color: FactorColor(i), Y: points(standardised(values))})
	}
	return chart
}

// standardised scales the values that are present. A constant series becomes 0.
func standardised(values []float64) []float64 {
	mean, deviation := stat.MeanStdDev(slices.DeleteFunc(slices.Clone(values), math.IsNaN), nil)
	scaled := make([]float64, len(values))
	for t, v := range values {
		if scaled[t] = v - mean; deviation > 1e-12*math.Abs(mean) {
			scaled[t] /= deviation
		}
	}
	return scaled
}

func counting(first, count int) []string {
	labels := make([]string, count)
	for i := range labels {
		labels[i] = strconv.Itoa(first + i)
	}
	return labels
}

// responseCharts draws each series' response to the other, and then to itself.
func responseCharts(id string, d econ.Dynamics, caveat string) (charts []Chart) {
	const reach = 2 // standard errors
	across := d.Across()
	for i, r := range []econ.Response{across[0], across[1], d.Responses[0], d.Responses[3]} {
		line := Series{Name: r.Series, Color: FactorColor(slices.Index(d.VAR.Series, r.Series)), Y: points(r.Values)}
		for h, v := range r.Values {
			line.Low, line.High = append(line.Low, econ.Number(v-reach*r.StandardErrors[h])), append(line.High, econ.Number(v+reach*r.StandardErrors[h]))
		}
		charts = append(charts, Chart{
			ID: fmt.Sprintf("%s-%d", id, i+1), Title: fmt.Sprintf("Response of %s to %s", r.Series, r.Shock),
			Note: fmt.Sprintf("Periods after a shock of one deviation, with ±%d standard errors.%s", reach, caveat),
			Kind: Curve, YLabel: "Response", Unit: Number, X: counting(0, len(r.Values)), Series: []Series{line},
		})
	}
	return charts
}

func varianceName(r econ.Response) string { return r.Series + ", from " + r.Shock }

func varianceChart(d econ.Dynamics) Chart {
	chart := Chart{ID: "variance", Title: "Variance decomposition", Note: "By periods ahead. " + varianceNote, Kind: Curve, YLabel: "Share of variance", Unit: Percent}
	for i, r := range d.Across() {
		chart.X = counting(1, len(r.VarianceShares))
		chart.Series = append(chart.Series, Series{Name: varianceName(r), Color: FactorColor(1 - i), Y: points(r.VarianceShares)})
	}
	return chart
}
