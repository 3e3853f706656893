package report_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"tidings/core/figure"
)

func weekdays(n int) []string {
	var dates []string
	for day := time.Date(2010, 1, 4, 0, 0, 0, 0, time.UTC); len(dates) < n; day = day.AddDate(0, 0, 1) {
		if day.Weekday() != time.Saturday && day.Weekday() != time.Sunday {
			dates = append(dates, day.Format(time.DateOnly))
		}
	}
	return dates
}

func values(ys ...float64) []*float64 {
	pointers := make([]*float64, len(ys))
	for i := range ys {
		pointers[i] = &ys[i]
	}
	return pointers
}

// oneSeries is a chart of one pure red series.
func oneSeries(kind figure.Kind, ys []*float64) figure.Chart {
	return figure.Chart{
		ID: "chart", Title: "Title", Kind: kind, Unit: figure.Number, X: weekdays(len(ys)),
		Series: []figure.Series{{Name: "Series", Color: "#ff0000", Y: ys}},
	}
}

// comparison is a typical sheet, with three charts and one more for each factor.
func comparison(days int, factors ...string) figure.Sheet {
	colors := []string{"#2563eb", "#dc2626", "#059669", "#d97706", "#7c3aed", "#0891b2", "#db2777", "#4d7c0f"}
	random := rand.New(rand.NewPCG(1, 2))
	walk := func(name string, color int, start, drift, noise float64) figure.Series {
		ys := make([]float64, days)
		for i := range ys {
			start += drift + noise*random.NormFloat64()
			ys[i] = start
		}
		return figure.Series{Name: name, Color: colors[color], Y: values(ys...)}
	}
	lines := func(id, title, label string, unit figure.Unit) figure.Chart {
		return figure.Chart{
			ID: id, Title: title, YLabel: label, Unit: unit, Kind: figure.Lines, X: weekdays(days),
			Note: "The factor dated T trades at the close of T+1. Equal weights, before costs. 停牌股票不参与计算。",
		}
	}
	ic := lines("rank-ic", "Cumulative Rank IC", "Sum of daily Rank IC", figure.Number)
	coverage := lines("coverage", "Coverage", "Stocks with a value", figure.Count)
	means := figure.Chart{
		ID: "layer-means", Title: "Mean return by layer", YLabel: "Daily excess return", Unit: figure.Percent,
		Kind: figure.Bars, X: []string{"Layer 1 (highest)", "Layer 2", "Layer 3", "Layer 4", "Layer 5 (lowest)"},
	}
	summary := figure.Table{
		Title: "Factors side by side", Note: "Intervals are Newey-West, at 95%.", Columns: []figure.Column{{Name: "Metric"}},
		Rows: [][]string{{"Mean Rank IC"}, {"95% interval"}, {"Top minus bottom, annualised"}},
	}
	runs := figure.Table{Title: "Runs", Columns: []figure.Column{{Name: "Factor"}, {Name: "Parameters"}, {Name: "Data hash"}}}
	var layers []figure.Chart
	for f, name := range factors {
		ic.Series = append(ic.Series, walk(name, f, 0, 0.01*float64(2-f), 0.1))
		coverage.Series = append(coverage.Series, walk(name, f, 1500, 0, 9))
		means.Series = append(means.Series, figure.Series{Name: name, Color: colors[f], Y: values(0.0008/float64(f+1), 0.0003, 0, -0.0002, -0.0007)})
		curves := lines(fmt.Sprintf("layers-%d", f+1), "Layers: "+name, "Cumulative return", figure.Percent)
		for layer := range 5 {
			curves.Series = append(curves.Series, walk(means.X[layer], layer, 0, 0.0004*float64(2-layer), 0.008))
		}
		curves.Series = append(curves.Series, walk("Benchmark", 5, 0, 0, 0.008))
		curves.Series[5].Dashed = true
		layers = append(layers, curves)
		summary.Columns = append(summary.Columns, figure.Column{Name: name, Numeric: true})
		for r, cell := range []string{"0.0312", "[-0.012, 0.044]", "18.4%"} {
			summary.Rows[r] = append(summary.Rows[r], cell)
		}
		parameters := `{"model":"chinese-roberta-wwm-ext","epochs":3,"learning_rate":0.00002,"max_tokens":128,"class_weights":true}`
		runs.Rows = append(runs.Rows, []string{name, parameters, strings.Repeat("9f86d081", 8)})
	}
	return figure.Sheet{
		Title: "Factor comparison", Subtitle: "沪深A股 · horizon 1 day", Synthetic: true,
		Warnings:    []string{"The checkpoint could have seen text up to 2019-06-30.", "行业分类只有最新快照，中性化结果可能含有未来信息。"},
		Summary:     []figure.Table{summary},
		Charts:      append([]figure.Chart{ic, coverage, means}, layers...),
		Conventions: []string{"Rank IC is Spearman's ρ between the factor and the forward return, over stocks that have both; a date with fewer than 30 such stocks is left out and counted in the appendix.", "No text is missing, not zero."},
		Appendix:    []figure.Table{runs},
	}
}
