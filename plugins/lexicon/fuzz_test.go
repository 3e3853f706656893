package main

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzWeights(f *testing.F) {
	f.Add("利好\t2\nbeat estimates, 0.5\n# mine\n亏损 -1\n", "Beats estimates，不是利好")
	f.Fuzz(func(t *testing.T, content, text string) {
		entries, err := list{path: "mine.txt", hasWeights: true}.appendEntries(nil, content)
		if err != nil {
			return
		}
		reconcile(entries)
		for _, e := range entries {
			require.NotEmpty(t, e.tokens)
			require.False(t, math.IsNaN(e.weight) || math.IsInf(e.weight, 0))
		}
		newDictionary(entries, true, 3).tally(text)
	})
}
