package train

import (
	"math/rand/v2"
	"slices"

	"tidings/plugins/internal/torch"
)

// shuffledRuns cuts the runs into pieces of so many neighbours, at places that differ
// between epochs, and fills batches with the pieces in random order.
func shuffledRuns(runs [][]int, neighbours, size int, random *rand.Rand) [][]int {
	var pieces [][]int
	for _, run := range runs {
		first := min(len(run), 1+random.IntN(neighbours))
		pieces = slices.AppendSeq(append(pieces, run[:first]), slices.Chunk(run[first:], neighbours))
	}
	random.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
	return slices.Collect(slices.Chunk(slices.Concat(pieces...), size))
}

// RunBatches deals the runs, in order, into batches of a size that suits the device.
func RunBatches(runs [][]int, device torch.Device) [][]int {
	size := 256
	if device.CUDA {
		size = 8192
	}
	return slices.Collect(slices.Chunk(slices.Concat(runs...), size))
}
