package synth_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"tidings/core/market"
	"tidings/core/synth"
)

func TestCommentaryKnowsOnlyTheNextDaysReturn(t *testing.T) {
	const days = 4000
	random := rand.New(rand.NewPCG(1, 1))
	closes, returns := market.Series{Dates: []market.Date{10000}, Values: []float64{100}}, make([]float64, days)
	for day := 1; day < days; day++ {
		returns[day] = 0.01 * random.NormFloat64()
		closes.Dates, closes.Values = append(closes.Dates, market.Date(10000+day/5*7+day%5)), append(closes.Values, closes.Values[day-1]*math.Exp(returns[day]))
	}
	for lead, want := range map[float64]float64{0: 0, 0.5: 0.46} { // the writers' own noise takes some of it
		texts, err := synth.Commentary("CU.SHF", closes, synth.CommentaryConfig{Seed: 1, PerDay: 4, Lead: lead})
		require.NoError(t, err)
		tone, atNight, clock := make([]float64, days), 0, market.Clock{Market: market.China, Days: closes.Dates}
		for _, text := range texts {
			label, err := strconv.Atoi(text.Label)
			require.NoError(t, err)
			require.Equal(t, synth.Source, text.Source)
			tone[clock.Arrive(text.Published).Row] += float64(label)
			if hour := text.Published.Hour(); hour >= 21 || hour < 1 {
				atNight++
			}
		}
		assert.Equal(t, len(texts)/2, atNight)
		for ahead := -2; ahead <= 2; ahead++ {
			assert.InDelta(t, map[int]float64{1: want}[ahead], stat.Correlation(tone[2:days-2], returns[2+ahead:days-2+ahead], nil), 0.05, "lead %v, %d days ahead", lead, ahead)
		}
	}
}
