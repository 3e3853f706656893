package evaluate

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"tidings/core/backtest"
	"tidings/core/market"
	"tidings/core/store"
)

// loaded reads the market and the factor that bench/factors/benchmark.py made.
func loaded(b *testing.B) (Candidate, Data) {
	dir := os.Getenv("TIDINGS_BENCH_WORKSPACE")
	if dir == "" {
		b.Skip("run make bench")
	}
	w, err := store.Open(b.Context(), dir)
	require.NoError(b, err)
	defer w.Close()
	prices, err := w.Prices(b.Context(), market.Close, market.PreClose, market.AdjFactor, market.Volume)
	require.NoError(b, err)
	_, values, err := w.Factor(b.Context(), "factor")
	require.NoError(b, err)
	rules, err := market.ReadRules("")
	require.NoError(b, err)
	return Candidate{Name: "factor", Values: values, Trade: market.NextClose}, Data{Prices: prices, Universe: market.NewUniverse(prices, nil), Rules: rules}
}

// The factor is on the axes of adjusted prices beforehand, as the peer's is beside its returns.
func BenchmarkICAndLayers(b *testing.B) {
	candidate, data := loaded(b)
	l, err := newLab([]Candidate{candidate}, data, Options{Raw: true})
	require.NoError(b, err)
	var ic Summary
	for b.Loop() {
		d := l.measure(l.samples(), testRankIC, testLayers)[0]
		ic = summarise(d.rankIC, d.overlap)
		d.summariseLayers(l.Trading.Layers)
	}
	b.ReportMetric(1e6**ic.Mean, "micro-ic")
}

// This includes adjusting the prices and ranking the factor, but not the sensitivities.
func BenchmarkTopK(b *testing.B) {
	candidate, data := loaded(b)
	for b.Loop() {
		desk, err := Prepare(candidate, data, Options{Raw: true, Trading: backtest.Options{Strategy: backtest.StrategyTopK}})
		require.NoError(b, err)
		_, _, err = backtest.Headline(desk.Exchange, desk.Signal, desk.Options.Trading)
		require.NoError(b, err)
	}
}
