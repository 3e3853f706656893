package train

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"tidings/plugins/internal/torch"
)

// poolBatches is how many batches are sorted by length together: enough to
// leave little padding, and few enough that batches differ between epochs.
const poolBatches = 50

func (set Set) trainingBatches(o Options, random *rand.Rand) [][]int {
	if set.Runs != nil {
		return shuffledRuns(set.Runs, max(1, o.Neighbours), o.BatchSize, random)
	}
	return shuffledBatches(set.Lengths, o.BatchSize, random)
}

func (set Set) inferenceBatches(device torch.Device) [][]int {
	if set.Runs != nil {
		return RunBatches(set.Runs, device)
	}
	return InferenceBatches(set.Lengths, device)
}

// shuffledBatches deals the indices of lengths into batches of similar length, in random order.
func shuffledBatches(lengths []int, size int, random *rand.Rand) [][]int {
	var batches [][]int
	for pool := range slices.Chunk(random.Perm(len(lengths)), size*poolBatches) {
		sortByLength(pool, lengths)
		batches = slices.AppendSeq(batches, slices.Chunk(pool, size))
	}
	random.Shuffle(len(batches), func(i, j int) { batches[i], batches[j] = batches[j], batches[i] })
	return batches
}

// InferenceBatches deals the indices of lengths, shortest first, into batches
// whose padded size suits the device: its cache for a CPU, its width for a GPU.
func InferenceBatches(lengths []int, device torch.Device) [][]int {
	if device.CUDA {
		return batchesWithin(lengths, 32768)
	}
	return batchesWithin(lengths, 1024)
}

// GradientBatches is InferenceBatches for a pass that keeps every layer's activations.
func GradientBatches(lengths []int, device torch.Device) [][]int {
	if device.CUDA {
		return batchesWithin(lengths, 4096)
	}
	return batchesWithin(lengths, 512)
}

func batchesWithin(lengths []int, budget int) [][]int {
	order := make([]int, len(lengths))
	for i := range order {
		order[i] = i
	}
	sortByLength(order, lengths)

	var batches [][]int
	for len(order) > 0 {
		size := 1
		for size < len(order) && (size+1)*max(1, lengths[order[size]]) <= budget {
			size++
		}
		batches, order = append(batches, order[:size]), order[size:]
	}
	return batches
}

func sortByLength(indices, lengths []int) {
	slices.SortStableFunc(indices, func(a, b int) int { return cmp.Compare(lengths[a], lengths[b]) })
}
