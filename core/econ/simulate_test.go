package econ_test

import (
	"math"
	"math/rand/v2"
	"slices"

	"tidings/core/econ"
)

// world makes the IC series of equally good factors.
type world struct {
	name string
	// persistence is a factor's correlation with itself a day earlier. At 1, neighbouring
	// ICs share all of their common days' luck, and at 0 none.
	persistence float64
	// memory is the autocorrelation of a factor's daily luck.
	memory float64
	// wild gives the luck Student's tails with 3 degrees of freedom, and a drifting volatility.
	wild bool
}

var (
	fresh      = world{name: "new values daily"}
	persistent = world{name: "persistent", persistence: 1}
	wild       = world{name: "heavy tails, changing volatility", persistence: 0.95, wild: true}
	streaky    = world{name: "persistent, luck with AR(1) 0.3", persistence: 1, memory: 0.3}
)

func (w world) series(random *rand.Rand, factors, terms, overlap int) [][]float64 {
	days := terms + overlap - 1
	volatility := slices.Repeat([]float64{1}, days)
	if w.wild {
		level := random.NormFloat64()
		for t := range volatility {
			level = 0.98*level + math.Sqrt(1-0.98*0.98)*random.NormFloat64()
			volatility[t] = math.Exp(level / 2)
		}
	}
	all := make([][]float64, factors)
	for f := range all {
		all[f] = make([]float64, terms)
		var luck float64
		for t := range days {
			scale := volatility[t]
			if w.wild {
				scale /= math.Sqrt((2*random.ExpFloat64() + math.Pow(random.NormFloat64(), 2)) / 3)
			}
			luck = w.memory*luck + random.NormFloat64()
			felt := luck
			for term := min(t, terms-1); term >= max(0, t-overlap+1); term-- {
				all[f][term] += scale * felt
				if w.persistence < 1 {
					felt = w.persistence*felt + math.Sqrt(1-w.persistence*w.persistence)*random.NormFloat64()
				}
			}
		}
	}
	return all
}

// winnerRate is how often any pair of equally good variants gets a winner.
func (w world) winnerRate(seed uint64, trials, terms int, o econ.CompareOptions) float64 {
	random := rand.New(rand.NewPCG(seed, uint64(terms*o.Overlap)))
	winners := 0
	for range trials {
		all := w.series(random, o.Variants, terms, o.Overlap)
		for i, a := range all {
			if slices.ContainsFunc(all[:i], func(b []float64) bool { return econ.Compare(a, b, o).Winner != 0 }) {
				winners++
				break
			}
		}
	}
	return float64(winners) / float64(trials)
}
