package factor_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"tidings/core/factor"
)

// awkward returns values that strain a sort by equal steps, with gaps among them.
func awkward(random *rand.Rand, count int) (rows [][]float64) {
	ends := []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.MaxFloat64, -math.MaxFloat64, math.SmallestNonzeroFloat64}
	for _, draw := range []func() float64{
		random.NormFloat64,
		func() float64 { return math.Round(3 * random.NormFloat64()) },
		func() float64 { return math.Exp(50 * random.NormFloat64()) },
		func() float64 { return 1 + float64(random.IntN(50))*0x1p-52 + float64(random.IntN(2)) },
		func() float64 { return float64(random.IntN(50)) * math.SmallestNonzeroFloat64 },
		func() float64 { return ends[random.IntN(len(ends))] },
		func() float64 { return math.Float64frombits(random.Uint64()) },
	} {
		row := make([]float64, count)
		for i := range row {
			if row[i] = draw(); random.IntN(10) == 0 {
				row[i] = math.NaN()
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func TestTheOrderIsThatOfAStableSort(t *testing.T) {
	var sorter factor.Sorter
	for _, count := range []int{0, 1, 20, 30, 300, 9000, 100} {
		for kind, values := range awkward(rand.New(rand.NewPCG(1, 2)), count) {
			want := []int32{-1}
			for i, v := range values {
				if !math.IsNaN(v) {
					want = append(want, int32(i))
				}
			}
			slices.SortStableFunc(want[1:], func(a, b int32) int { return cmp.Compare(values[a], values[b]) })
			require.Equal(t, want, sorter.Order([]int32{-1}, values), "kind %d, %d values", kind, count)
		}
	}
}

func TestRankProductsAreThoseOfRankingOnlyTheStocksThatHaveAnotherRank(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for kind, values := range awkward(random, 200) {
		order, others := new(factor.Sorter).Order(nil, values), make([]float64, len(values))
		var kept, keptOthers []float64
		for _, stock := range order {
			if others[stock] = float64(random.IntN(4)); others[stock] > 0 {
				kept, keptOthers = append(kept, values[stock]), append(keptOthers, others[stock])
			}
		}
		var products, squares float64
		for i, rank := range factor.Ranks(kept) {
			products, squares = products+rank*keptOthers[i], squares+math.Pow(rank-float64(len(kept)+1)/2, 2)
		}
		gotProducts, gotSquares := factor.RankProducts(values, order, others)
		require.Equal(t, []float64{products, squares}, []float64{gotProducts, gotSquares}, "kind %d", kind)
	}
}
