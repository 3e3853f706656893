package synth

import (
	"encoding/binary"
	"math/rand/v2"
)

// purpose separates the random streams, so that no draw shifts another's.
type purpose uint64

const (
	forEconomy purpose = iota
	forProfile
	forPrices
	forNews
	forLabels
	forUniverse
	forReports
	forCommentary
)

// newStream returns the generator that belongs to one seed, purpose and stock.
func newStream(seed uint64, use purpose, stock int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[0:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(use))
	binary.LittleEndian.PutUint64(key[16:], uint64(stock))
	mixed := rand.NewChaCha8(key) // PCG streams with neighbouring seeds would be related
	return rand.New(rand.NewPCG(mixed.Uint64(), mixed.Uint64()))
}

func chance(random *rand.Rand, probability float64) bool { return random.Float64() < probability }

func between(random *rand.Rand, low, high float64) float64 {
	return low + (high-low)*random.Float64()
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }
