package econ_test

import (
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/econ"
)

// reference is written by bench/factors/regressions.py.
type reference struct {
	Rows struct {
		T               []int
		Stock           []int32
		A, B, Y, Weight []float64
	}
	Fits []struct {
		Errors            string
		Weighted, Effects bool
		Slopes            [][4]float64 // value, standard error, p, upper bound
	}
}

func (r reference) rows(from, to int, weighted bool) econ.Rows {
	rows := econ.Rows{Y: r.Rows.Y[from:to], Stocks: r.Rows.Stock[from:to], X: [][]float64{r.Rows.A[from:to], r.Rows.B[from:to], slices.Repeat([]float64{1}, to-from)}}
	if weighted {
		rows.Weights = r.Rows.Weight[from:to]
	}
	return rows
}

func (r reference) dates(weighted bool) iter.Seq[econ.Rows] {
	var dates []econ.Rows
	for from, to := 0, 0; from < len(r.Rows.T); from = to {
		to, _ = slices.BinarySearch(r.Rows.T, r.Rows.T[from]+1)
		dates = append(dates, r.rows(from, to, weighted))
	}
	return slices.Values(dates)
}

func TestRegressionsMatchStatsmodels(t *testing.T) {
	content, err := os.ReadFile("testdata/regressions.json")
	require.NoError(t, err)
	var r reference
	require.NoError(t, json.Unmarshal(content, &r))
	require.Len(t, r.Fits, 22)
	kinds := map[string]econ.Errors{
		"plain": econ.Plain, "series": econ.NeweyWest, "newey-west": econ.NeweyWest, "date": econ.ByDate, "stock": econ.ByStock, "both": econ.ByDateAndStock,
	}
	for _, want := range r.Fits {
		t.Run(fmt.Sprintf("%s, weights %t, effects %t", want.Errors, want.Weighted, want.Effects), func(t *testing.T) {
			dates := r.dates(want.Weighted)
			if want.Errors == "series" {
				dates = r.rows(0, len(r.Rows.Y), want.Weighted).EachAsDate()
			}
			regressors := []econ.Regressor{{Name: "a"}, {Name: "b"}, {Name: "constant", Optional: true}}
			fit, err := econ.Regress(econ.Model{Regressors: regressors, DateEffects: want.Effects, Errors: kinds[want.Errors], Lags: 4}, dates)
			require.NoError(t, err)
			assert.Equal(t, []bool{false, false, want.Effects}, fit.Dropped)
			for j, slope := range want.Slopes {
				got := fit.Sum(j)
				assert.InDeltaSlice(t, slope[:], []float64{*got.Value, *got.StandardError, *got.P, *got.High}, 1e-9)
			}
		})
	}
}

func TestRegressionsRefuseWhatTheyCannotEstimate(t *testing.T) {
	y, a, b := []float64{1, 3, 2, 5}, []float64{0.1, 0.2, 0.4, 0.3}, []float64{1, 0, 0, 2}
	for message, c := range map[string]struct {
		model econ.Model
		rows  econ.Rows
	}{
		`"b" does not vary`:             {rows: econ.Rows{Y: y, X: [][]float64{a, {0.3, 0.6, 1.2, 0.9}}}},
		`"a" does not vary`:             {econ.Model{DateEffects: true}, econ.Rows{Y: y, X: [][]float64{{0.1, 0.1, 0.1, 0.1}, b}, Weights: a}},
		"2 rows are too few":            {rows: econ.Rows{Y: y[:2], X: [][]float64{a[:2], b[:2]}}},
		"0 rows are too few":            {rows: econ.Rows{X: [][]float64{nil, nil}}},
		"missing, infinite or enormous": {rows: econ.Rows{Y: y, X: [][]float64{a, {1, math.NaN(), 0, 0}}}},
		"differ in number or length":    {rows: econ.Rows{Y: y, X: [][]float64{a, b[:3]}}},
		"weights must be positive":      {rows: econ.Rows{Y: y, X: [][]float64{a, b}, Weights: b}},
		"need at least two dates":       {econ.Model{Errors: econ.ByDate}, econ.Rows{Y: y, X: [][]float64{a, b}}},
	} {
		c.model.Regressors = []econ.Regressor{{Name: "a"}, {Name: "b"}}
		_, err := econ.Regress(c.model, slices.Values([]econ.Rows{c.rows}))
		assert.ErrorContains(t, err, message)
	}
}

func BenchmarkRegressFiveMillionRows(b *testing.B) {
	const stocks, days, regressors = 4000, 1250, 12
	random, noise := rand.New(rand.NewPCG(1, 0)), make([]float64, stocks*(days+regressors))
	for i := range noise {
		noise[i] = random.NormFloat64()
	}
	columns, ids := slices.Collect(slices.Chunk(noise, stocks)), make([]int32, stocks)
	var dates []econ.Rows
	for i := range ids {
		ids[i] = int32(i)
	}
	for t := range days {
		dates = append(dates, econ.Rows{Y: columns[t+regressors], X: columns[t : t+regressors], Stocks: ids})
	}
	for b.Loop() {
		_, err := econ.Regress(econ.Model{Regressors: make([]econ.Regressor, regressors), DateEffects: true, Errors: econ.ByDateAndStock}, slices.Values(dates))
		require.NoError(b, err)
	}
}
