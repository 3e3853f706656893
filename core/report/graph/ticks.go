package graph

import (
	"math"
	"strconv"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"gonum.org/v1/plot"

	"tidings/core/figure"
)

const (
	maxValueSteps = 8
	maxDateTicks  = 9
	secondsPerDay = 24 * 60 * 60
)

// valueTicks returns two or more round values that enclose low and high in about so many even steps.
func valueTicks(low, high float64, unit figure.Unit, fromZero bool, steps int) plot.ConstantTicks {
	if fromZero {
		low, high = min(low, 0), max(high, 0)
	}
	switch size := max(math.Abs(low), math.Abs(high)); {
	case size < 1/largest && unit == figure.Percent:
		low, high = 0, 0.01
	case size < 1/largest:
		low, high = 0, 1
	case high-low < size*1e-6: // constant, but for rounding
		low, high = low-size/10, high+size/10
	}
	step := roundStep((high - low) / float64(steps))
	if unit == figure.Count {
		step = max(step, 1)
	}
	const rounding = 1e-9
	var ticks plot.ConstantTicks
	for n := int(math.Floor(low/step + rounding)); n <= int(math.Ceil(high/step-rounding)) || len(ticks) < 2; n++ {
		value := float64(n) * step
		ticks = append(ticks, plot.Tick{Value: value, Label: formatValue(value, step, unit)})
	}
	return ticks
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that is at least step.
func roundStep(step float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(step))))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= step {
			return multiple * power
		}
	}
	return 10 * power
}

// formatValue prints value with enough decimals to show a difference of step.
func formatValue(value, step float64, unit figure.Unit) string {
	suffix := ""
	if unit == figure.Percent {
		value, step, suffix = 100*value, 100*step, "%"
	}
	decimals := max(0, int(math.Ceil(-math.Log10(step)-1e-9)))
	if decimals > 8 || step >= 1e9 {
		return strconv.FormatFloat(value, 'g', 8, 64) + suffix
	}
	return message.NewPrinter(language.English).Sprintf("%.*f", decimals, value) + suffix
}

// dateTicks labels a short span with its own dates and a longer one with months or years, in so many ticks at most.
func dateTicks(dates []time.Time, most int) plot.ConstantTicks {
	first, last := dates[0], dates[len(dates)-1]
	var ticks plot.ConstantTicks
	if span := dayOf(last) - dayOf(first); span < 100 {
		for _, date := range dates {
			if len(ticks) == 0 || dayOf(date)-ticks[len(ticks)-1].Value >= span/float64(most-1) {
				ticks = append(ticks, plot.Tick{Value: dayOf(date), Label: date.Format(time.DateOnly)})
			}
		}
		return ticks
	}

	firstMonth, lastMonth := monthOf(first.AddDate(0, 0, -1))+1, monthOf(last)
	needed := (lastMonth-firstMonth)/most + 1
	step, layout := 12*int(roundStep(max(1, float64(needed)/12))), "2006"
	for _, months := range []int{6, 3, 2, 1} {
		if months >= needed {
			step, layout = months, "2006-01"
		}
	}
	for month := (firstMonth + step - 1) / step * step; month <= lastMonth; month += step {
		date := time.Date(0, time.Month(month+1), 1, 0, 0, 0, 0, time.UTC)
		ticks = append(ticks, plot.Tick{Value: dayOf(date), Label: date.Format(layout)})
	}
	return ticks
}

func dayOf(date time.Time) float64 { return float64(date.Unix() / secondsPerDay) }

func monthOf(date time.Time) int { return 12*date.Year() + int(date.Month()) - 1 }
