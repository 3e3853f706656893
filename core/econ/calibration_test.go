//go:build long

package econ_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/econ"
)

const calibrationSeed = 1

var samples = []struct{ terms, overlap int }{{36, 1}, {120, 1}, {1250, 1}, {60, 5}, {250, 5}, {1250, 5}, {120, 20}, {250, 20}, {500, 20}, {1250, 20}}

func TestTheVerdictErrsAtItsStatedRateInEveryWorld(t *testing.T) {
	for _, variants := range []struct{ count, trials int }{{2, 4000}, {8, 2000}} {
		for _, s := range samples {
			t.Run(fmt.Sprintf("%d variants, %d terms, overlap %d", variants.count, s.terms, s.overlap), func(t *testing.T) {
				var row string
				for i, w := range []world{fresh, persistent, wild, streaky} {
					rate := w.winnerRate(calibrationSeed+uint64(i), variants.trials, s.terms, econ.CompareOptions{Overlap: s.overlap, Variants: variants.count})
					row += fmt.Sprintf("%s: %.1f%%; ", w.name, 100*rate)
					if w.wild && variants.count > 2 {
						// An outlier that makes a variant the best also widens its interval.
						assert.InDelta(t, 0.03, rate, 0.015, w.name)
					} else {
						assert.InDelta(t, 0.0525, rate, 0.0175, w.name)
					}
				}
				t.Log(row)
			})
		}
	}
}

// Each pair has its own standard error, so reading every pair errs more often than reading the widest.
func TestSomePairOfEightVariantsGetsAWinnerInUnderOneStudyInSeven(t *testing.T) {
	const trials, variants, overlap = 400, 8, 20
	for _, terms := range []int{250, 1250} {
		random, studies := rand.New(rand.NewPCG(calibrationSeed, 0)), 0
		for range trials {
			all, found := persistent.series(random, variants, terms, overlap), 0
			for i := range all {
				for j := range i {
					d := econ.Compare(all[i], all[j], econ.CompareOptions{Overlap: overlap})
					if *d.P < 0.05 && econ.Compare(all[i], all[j], econ.CompareOptions{Overlap: overlap, Variants: variants}).Winner != 0 {
						found = 1
					}
				}
			}
			studies += found
		}
		t.Logf("%d terms: %.1f%%", terms, 100*float64(studies)/trials)
		assert.Less(t, studies, trials/7)
	}
}
