package figure

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"tidings/core/sentiment"
)

// smoothingDays is the window of the mean that is drawn against the price. No test reads it.
const smoothingDays = 20

// SentimentSheet lays out an index against its price, and their tests.
func SentimentSheet(origin Origin, r sentiment.Report, synthetic bool) Sheet {
	var dates []string
	var index, price, texts []float64
	total := 0
	for _, day := range r.Days {
		dates, index, price = append(dates, day.Date.String()), append(index, orNaN(day.Sentiment)), append(price, orNaN(day.Price))
		texts, total = append(texts, float64(day.Texts)), total+day.Texts
	}
	smooth, smoothName := trailingMeans(index), fmt.Sprintf("sentiment, %d-day mean", smoothingDays)
	chart := func(id, title, note, label string, unit Unit, lines ...Series) Chart {
		return Chart{ID: id, Title: title, Note: note, Kind: Lines, YLabel: label, Unit: unit, X: dates, Series: lines}
	}
	line := func(name, color string, values []float64) Series {
		return Series{Name: name, Color: color, Y: points(values)}
	}
	sheet := analysisSheet(r.Analysis, synthetic)
	sheet.Title = "Sentiment index: " + r.Subject
	sheet.Subtitle = fmt.Sprintf("%s · %s to %s · %d texts on %d trading days", r.Run, r.From, r.To, total, len(r.Days))
	sheet.Charts = slices.Insert(sheet.Charts, 0,
		chart("sentiment-and-price", "Sentiment against "+r.Price, "Each less its mean and over its deviation, so that they share an axis.", "Standard deviations", Number,
			line(smoothName, FactorColor(0), standardised(smooth)), line(r.Price, FactorColor(1), standardised(price))),
		chart("sentiment", "The sentiment index", "The tests read the daily values. A day without text is a gap.", "Mean score", Number,
			line("sentiment", faintColor, index), line(smoothName, FactorColor(0), smooth)))
	sheet.Charts = append(sheet.Charts,
		chart("price", "The price", "", "Level", Number, line(r.Price, FactorColor(1), price)),
		chart("texts", "Texts for each trading day", "", "Texts", Count, line("texts", FactorColor(0), texts)))
	sheet.Appendix = append(sheet.Appendix, Accounts([]Origin{origin}, r.LeftOut)...)
	return sheet
}

func orNaN(v *float64) float64 {
	if v == nil {
		return math.NaN()
	}
	return *v
}

// trailingMeans averages the values present in each day's window. Only a series too short for one has partial windows.
func trailingMeans(values []float64) []float64 {
	means := make([]float64, len(values))
	for t := range means {
		means[t] = stat.Mean(slices.DeleteFunc(slices.Clone(values[max(t+1-smoothingDays, 0):t+1]), math.IsNaN), nil)
		if t+1 < smoothingDays && len(values) > 2*smoothingDays {
			means[t] = math.NaN()
		}
	}
	return means
}
