package figure

import (
	"strconv"

	"tidings/core/econ"
	"tidings/core/event"
)

const placeboColor = "#8c8c8c"

func eventCharts(r event.Report) []Chart {
	events, placebo := r.Study.Events, r.Study.Placebo
	days := make([]string, len(r.Study.Days))
	for i, day := range r.Study.Days {
		days[i] = strconv.Itoa(day)
	}
	const axis = "Trading days from the score's date, with 95% intervals. "
	return []Chart{{
		ID: "event-path", Title: "Abnormal return around high and low scores", Note: axis + untradable(r) + " The placebo is the same stocks on random dates.",
		Kind: Curve, YLabel: "Cumulative abnormal return", Unit: Percent, X: days,
		Series: []Series{
			withIntervals("High scores", RisingColor, events.High.Cumulative),
			withIntervals("Low scores", FallingColor, events.Low.Cumulative),
			placeboLine("Placebo, high", RisingColor, placebo.High.Cumulative),
			placeboLine("Placebo, low", FallingColor, placebo.Low.Cumulative),
		},
	}, {
		ID: "event-tradable", Title: "High minus low after the execution close", Note: axis + "Before costs and price limits; the short side is hypothetical.",
		Kind: Curve, YLabel: "Cumulative abnormal return", Unit: Percent, X: days[len(days)-len(events.Difference.Tradable):],
		Series: []Series{
			withIntervals("High minus low", FactorColor(0), events.Difference.Tradable),
			withIntervals("Placebo", placeboColor, placebo.Difference.Tradable),
		},
	}, {
		ID: "event-daily", Title: "High minus low, day by day", Note: axis + untradable(r),
		Kind: Bars, YLabel: "Mean abnormal return", Unit: Percent, X: days,
		Series: []Series{withIntervals("High minus low", FactorColor(0), events.Difference.Daily)},
	}}
}

func panelChart(r event.Report) Chart {
	chart := Chart{
		ID: "event-panel", Title: "Panel regression: the effect of past scores", Note: "Trading days since the score, with 95% intervals.",
		Kind: Bars, YLabel: "Abnormal return per deviation of the score", Unit: Percent,
		Series: []Series{withIntervals("Coefficient", FactorColor(0), r.Panel.Scores)},
	}
	for i := range r.Panel.Scores {
		chart.X = append(chart.X, lagName(r, i+1))
	}
	return chart
}

func withIntervals(name, color string, estimates []econ.Estimate) Series {
	series := Series{Name: name, Color: color}
	for _, e := range estimates {
		series.Y, series.Low, series.High = append(series.Y, e.Value), append(series.Low, e.Low), append(series.High, e.High)
	}
	return series
}

func placeboLine(name, color string, estimates []econ.Estimate) Series {
	return Series{Name: name, Color: color, Dashed: true, Y: withIntervals(name, color, estimates).Y}
}
