//go:build long

package econ_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/econ"
)

const calibrationSeed = 1

var samples = []struct{ terms, overlap int }{{36, 1}, {120, 1}, {1250, 1}, {60, 5}, {250, 5}, {1250, 5}, {120, 20}, {250, 20}, {500, 20}, {1250, 20}}

func TestTheVerdictErrsAtItsStatedRateInEveryWorld(t *testing.T) {
	for _, variants := range []struct{ count, trials int }{{2, 4000}, {8, 1000}} {
		for _, s := range samples {
			t.Run(fmt.Sprintf("%d variants, %d terms, overlap %d", variants.count, s.terms, s.overlap), func(t *testing.T) {
				var row string
				for i, w := range []world{fresh, persistent, wild, streaky} {
					rate := w.winnerRate(calibrationSeed+uint64(i), variants.trials, s.terms, econ.CompareOptions{Overlap: s.overlap, Variants: variants.count})
					row += fmt.Sprintf("%s: %.1f%%; ", w.name, 100*rate)
					if variants.count == 2 {
						assert.InDelta(t, 0.0525, rate, 0.0175, w.name)
					} else { // pairs that share a factor are not independent, so the correction errs on the safe side
						assert.InDelta(t, 0.04, rate, 0.03, w.name)
					}
				}
				t.Log(row)
			})
		}
	}
}
