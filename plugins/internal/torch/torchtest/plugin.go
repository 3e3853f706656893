package torchtest

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
)

// RequireSameWhenShort checks that work, which must use no dropout, gives the same numbers when memory runs out: under a
// cap of some share of its peak, and twice in a row at seeded places in the second quarter of its allocations, when a fit is training.
func RequireSameWhenShort(t *testing.T, share float64, places int, work func() []float64) {
	var want, got []float64
	plain := Shortage{}.During(t, func() { want = work() })
	require.NotEmpty(t, want)
	shortages, random := []Shortage{{Cap: int(share * float64(plain.Peak))}}, rand.New(rand.NewPCG(1, 1))
	for range places {
		shortages = append(shortages, Shortage{First: plain.Allocations/4 + random.IntN(plain.Allocations/4), Count: 2})
	}
	for _, shortage := range shortages {
		use := shortage.During(t, func() { got = work() })
		require.Contains(t, use.Log, "in parts of", shortage)
		require.Zero(t, use.Leaked, shortage)
		require.Len(t, got, len(want))
		require.InDeltaSlice(t, want, got, 1e-4, shortage)
		t.Logf("%+v of a peak of %d: %d failures, and the numbers moved by %.1g", shortage, plain.Peak, use.Failures, floats.Distance(want, got, math.Inf(1)))
	}
}
