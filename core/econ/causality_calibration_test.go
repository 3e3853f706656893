//go:build long

package econ_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCausalityFalseAlarms(t *testing.T) {
	const trials = 4000
	for _, n := range []int{100, 250} {
		walks, planted := pairWorld(randomWalks).rates(t, trials, n), pairWorld(moodAndPrice).rates(t, trials, n)
		t.Logf("%d periods. Random walks: a lead in %.1f%% of directions (%.1f%% on levels), a tie in %.1f%%. Planted lead: found in %.1f%%, the reverse in %.1f%%.",
			n, 50*(walks.forward+walks.back), 100*walks.onLevels, 100*walks.tied, 100*planted.forward, 100*planted.back)
		assert.InDelta(t, 0.05, (walks.forward+walks.back)/2, 0.025)
		assert.InDelta(t, 0.05, planted.back, 0.025)
	}
}
