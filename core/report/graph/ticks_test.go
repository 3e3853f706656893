package graph

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/plot"
	"pgregory.net/rapid"

	"tidings/core/figure"
)

func labels(ticks plot.ConstantTicks) []string {
	var labels []string
	for _, tick := range ticks {
		labels = append(labels, tick.Label)
	}
	return labels
}

func TestValueTicksAreRoundAndInTheirUnit(t *testing.T) {
	assert.Equal(t, strings.Fields("-5% 0% 5% 10% 15% 20%"), labels(valueTicks(-0.03, 0.19, figure.Percent, false, maxValueSteps)))
	assert.Equal(t, strings.Fields("0.00% 0.01% 0.02% 0.03% 0.04% 0.05%"), labels(valueTicks(0.0002, 0.0005, figure.Percent, true, maxValueSteps)))
	assert.Equal(t, strings.Fields("0 1,000 2,000 3,000 4,000 5,000"), labels(valueTicks(3000, 4100, figure.Count, true, maxValueSteps)))
	assert.Equal(t, strings.Fields("0 1 2"), labels(valueTicks(1, 2, figure.Count, true, maxValueSteps)))
}

func TestValueTicksEncloseAnyDataWithDistinctLabels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		low := rapid.Float64Range(-largest, largest).Draw(t, "low")
		high := rapid.Float64Range(low, largest).Draw(t, "high")
		ticks := valueTicks(low, high, rapid.SampledFrom([]figure.Unit{figure.Number, figure.Percent}).Draw(t, "unit"), false, maxValueSteps)
		require.True(t, len(ticks) >= 2 && len(ticks) <= 10, "%v", ticks)
		slack := (ticks[1].Value - ticks[0].Value) / 1000
		assert.LessOrEqual(t, ticks[0].Value-slack, low)
		assert.GreaterOrEqual(t, ticks[len(ticks)-1].Value+slack, high)
		for i := range ticks[1:] {
			assert.NotEqual(t, ticks[i].Label, ticks[i+1].Label)
		}
	})
}

func everyDay(from time.Time, days int) []time.Time {
	dates := make([]time.Time, days)
	for i := range dates {
		dates[i] = from.AddDate(0, 0, i)
	}
	return dates
}

func TestDateTicksSuitTheSpan(t *testing.T) {
	for days, want := range map[int]string{
		1:    "2020-01-01",
		3:    "2020-01-01 2020-01-02 2020-01-03",
		150:  "2020-01 2020-02 2020-03 2020-04 2020-05",
		731:  "2020-01 2020-04 2020-07 2020-10 2021-01 2021-04 2021-07 2021-10",
		2000: "2020 2021 2022 2023 2024 2025",
		9000: "2020 2025 2030 2035 2040",
	} {
		assert.Equal(t, strings.Fields(want), labels(dateTicks(everyDay(time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC), days), maxDateTicks)))
	}
}

func TestAnySpanGetsAFewDateTicksInsideIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from := time.Date(1965, 1, rapid.IntRange(1, 20000).Draw(t, "start"), 0, 0, 0, 0, time.UTC)
		dates := everyDay(from, rapid.IntRange(3, 6000).Draw(t, "days"))
		ticks := dateTicks(dates, maxDateTicks)
		require.True(t, len(ticks) >= 3 && len(ticks) <= 9, "%v", ticks)
		assert.GreaterOrEqual(t, ticks[0].Value, dayOf(from))
		assert.LessOrEqual(t, ticks[len(ticks)-1].Value, dayOf(dates[len(dates)-1]))
	})
}
