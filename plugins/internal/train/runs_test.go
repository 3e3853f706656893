package train

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBatchesOfRunsHoldEachExampleOnceMostlyBesideItsNeighbour(t *testing.T) {
	all := make([]int, 1000)
	for i := range all {
		all[i] = i
	}
	runs, random := [][]int{all[:1], all[1:400], all[400:]}, rand.New(rand.NewPCG(1, 1))
	batches := shuffledRuns(runs, 8, 64, random)
	require.Len(t, batches, 16)
	order := slices.Concat(batches...)
	assert.ElementsMatch(t, all, order)
	breaks := 0
	for i := 1; i < len(order); i++ {
		if order[i] != order[i-1]+1 {
			breaks++
		}
	}
	assert.InDelta(t, 1000/8, breaks, 8)
	assert.NotEqual(t, batches, shuffledRuns(runs, 8, 64, random))
}
