//go:build long

package event_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFalseAlarmsStayNearTheirStatedRateForSparseAndDenseScores(t *testing.T) {
	for _, coverage := range []float64{0.04, 1} {
		for name, rate := range falseAlarms(t, 1000, 500, 40, coverage) {
			t.Logf("coverage %g, %s: %.1f%%", coverage, name, 100*rate)
			assert.InDelta(t, 0.05, rate, 0.025, name)
		}
	}
}
