package backtest_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/backtest"
	"tidings/core/market"
)

// requireNoNaN relies on JSON, which has no way to write NaN or infinity.
func requireNoNaN(t require.TestingT, result any) {
	_, err := json.Marshal(result)
	require.NoError(t, err)
}

func TestDegenerateFactorsGiveAnAnswerOrAMessage(t *testing.T) {
	inf := math.Inf(1)
	for name, c := range map[string]struct {
		world
		// The total return of layers, topk and long-short; NaN for a refusal.
		totals [3]float64
	}{
		"constant":           {closes(2, []float64{10, 10, 11, 12}, []float64{7, 7, 7, 7}), [3]float64{nan, nan, nan}},
		"no values":          {closes(2, flat(4), []float64{nan, nan}), [3]float64{nan, nan, nan}},
		"after the prices":   {nextClose(closes(2, flat(2), []float64{1, 2})), [3]float64{nan, nan, nan}},
		"one stock":          {closes(1, []float64{10, 11}, []float64{7}), [3]float64{nan, 0.1, 0.05}},
		"one date":           {closes(2, flat(2), []float64{-1, 2}), [3]float64{0, 0, 0}},
		"infinite values":    {closes(2, []float64{10, 10, 9, 12}, []float64{-inf, inf}), [3]float64{0.2, 0.2, 0.15}},
		"stocks never trade": {closes(2, []float64{nan, nan, nan, nan}, []float64{-1, 2}), [3]float64{nan, 0, 0}},
	} {
		for i, o := range []backtest.Options{halves(1), topK(1, 1), longShort(1)} {
			x, s := c.build(t)
			report, err := backtest.Run(x, s, free(o), market.Series{})
			if math.IsNaN(c.totals[i]) {
				assert.ErrorContains(t, err, "no date", "%s, %s", name, o.Strategy)
				continue
			}
			require.NoError(t, err, "%s, %s", name, o.Strategy)
			assert.InDelta(t, c.totals[i], report.Portfolios[report.Headline].Net.Performance.TotalReturn, 1e-12, "%s, %s", name, o.Strategy)
			requireNoNaN(t, report)
		}
	}
}

func TestAConstantFactorHasNoLayers(t *testing.T) {
	assert.Empty(t, closes(2, flat(4), []float64{7, 7, 7, 7}).layers(t, halves(1)).Dates)
}

func TestBadOptionsAndUnsupportedOnesNameTheirFlag(t *testing.T) {
	w := closes(2, flat(4), []float64{1, 2})
	w.fields[market.Volume] = flat(4)
	for message, o := range map[string]backtest.Options{
		"unknown --strategy":             {Strategy: "best"},
		"unknown --weights":              {Weights: "cap"},
		"--layers":                       {Layers: 11},
		"--top must":                     {K: -1},
		"--drop":                         {K: 5, Drop: 6},
		"--commission is":                {Commission: new(-0.1)},
		"--stamp-duty is":                {StampDuty: new(nan)},
		"--slippage is":                  {Slippage: new(0.2)},
		"--cost replaces":                {Cost: new(0.0), Slippage: new(0.0)},
		"--capital":                      {Capital: math.Inf(1)},
		"--delay":                        {Delay: -1},
		"--volume-share is":              {VolumeShare: 5},
		"--volume-share needs an amount": {VolumeShare: 0.05},
		"--weights value needs":          {Weights: backtest.ValueWeights},
	} {
		_, err := w.tryLedger(t, o)
		assert.ErrorContains(t, err, message)
	}
}

func TestEachSensitivityEqualsARunWithThatOption(t *testing.T) {
	w := randomMarket(12, 80, 0.06)
	for _, base := range []backtest.Options{{Layers: 5, Hold: 3}, topK(4, 2), longShort(3)} {
		base.Cost = new(0.002)
		cases := map[string]backtest.Case{}
		for _, sensitivity := range w.run(t, base).Sensitivities {
			for _, c := range sensitivity.Cases {
				cases[c.Label] = c
			}
		}
		dearer, late, unlimited, resized, size := base, base, base, base, "Top 2"
		dearer.Cost, late.Delay, unlimited.NoLimits, resized.K, resized.Layers = new(0.004), 2, true, 2, 3
		if base.Strategy == "" {
			size = "3 layers"
		}
		for label, o := range map[string]backtest.Options{"On time": base, "2 × costs": dearer, "2 days late": late, "Limits ignored": unlimited, size: resized} {
			x, s := w.build(t)
			_, curve, err := backtest.Headline(x, s, o)
			require.NoError(t, err)
			assert.InDelta(t, curve.Performance.TotalReturn, cases[label].Performance.TotalReturn, 1e-12, label)
			assert.Equal(t, label == "On time", cases[label].Chosen, label)
			assert.Equal(t, label == "On time", curve.Performance.TotalReturn == cases["1 × costs"].Performance.TotalReturn, label)
		}
	}
}

// randomMarket has unadjusted prices that often meet their limits if volatile, and a factor of noise.
func randomMarket(stocks, days int, volatility float64) world {
	random := rand.New(rand.NewPCG(1, 2))
	price, last, values := flat(stocks*days), flat(stocks*days), make([]float64, stocks*days)
	for i := range price {
		if values[i] = random.NormFloat64(); i >= stocks {
			last[i] = price[i-stocks]
			price[i] = max(1, math.Round(100*last[i]*(1+max(-0.1, min(0.1, volatility*random.NormFloat64()))))/100)
		}
	}
	return world{stocks: stocks, trade: market.NextClose, values: slices.Clip(values), fields: fields{market.Close: price, market.PreClose: last}}
}

func BenchmarkOn4000StocksBy1250Days(b *testing.B) {
	w := randomMarket(4000, 1250, 0.025)
	measure := func(name string, work func(*backtest.Exchange, backtest.Signal) error) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				b.StopTimer()
				x, s := w.build(b) // an exchange remembers which stocks were near a limit
				s.Eligible = func(int, int) bool { return true }
				b.StartTimer()
				require.NoError(b, work(x, s))
			}
		})
	}
	measure("Layers", func(x *backtest.Exchange, s backtest.Signal) error {
		_, err := backtest.Layers(x, s, backtest.Options{})
		return err
	})
	measure("Headline-topk", func(x *backtest.Exchange, s backtest.Signal) error {
		_, _, err := backtest.Headline(x, s, topK(30, 1))
		return err
	})
	for _, strategy := range []string{backtest.StrategyLayers, backtest.StrategyTopK, backtest.StrategyLongShort} {
		measure("Run-"+strategy, func(x *backtest.Exchange, s backtest.Signal) error {
			_, err := backtest.Run(x, s, backtest.Options{Strategy: strategy}, market.Series{})
			return err
		})
	}
}
