package train

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/torch"
	"tidings/plugins/internal/torch/torchtest"
	"tidings/plugins/sdk"
)

// wideProblem fits a small network whose every example takes the memory of so many copies of it.
type wideProblem struct {
	device torch.Device
	copies int
}

type outcome struct {
	losses, weights []float64
}

func (p wideProblem) fit(t *testing.T) (o outcome, err error) {
	const inputs, hidden, examples = 3, 16, 43
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(count int) (values []float32) {
		for range count {
			values = append(values, float32(random.NormFloat64()))
		}
		return values
	}
	rows, targets, weights := slices.Collect(slices.Chunk(draw(examples*inputs), inputs)), draw(examples), make([]float32, examples)
	for i := range weights {
		weights[i] = float32(1 + i%3)
	}
	err = torch.Run(p.device, 1, func(s *torch.Session) error {
		first, second := s.Floats(draw(hidden*inputs), hidden, inputs).Learned(), s.Floats(draw(hidden), hidden).Learned()
		set := Set{Lengths: make([]int, examples), Weights: weights, Losses: func(in *torch.Feed, batch []int) func() torch.Tensor {
			x, wanted := in.Floats(slices.Concat(sparse.Pick(rows, batch)...), len(batch), inputs), in.Floats(sparse.Pick(targets, batch), len(batch))
			return func() torch.Tensor {
				wide := x.Linear(first, torch.Tensor{}).Reshape(len(batch), 1, hidden).Add(s.Zeros(p.copies, 1)).Tanh()
				miss := wide.Mul(second).Reshape(len(batch), -1).RowSums().Scale(0.25 / float64(p.copies)).Sub(wanted)
				return miss.Mul(miss)
			}
		}}
		task := Task{[]torch.Parameter{{Tensor: first, Decays: true}, {Tensor: second}}, set, set,
			func(progress sdk.Progress) { o.losses = append(o.losses, progress.Metrics["loss"]) }}
		history, err := Fit(t.Context(), s, task, Options{
			Epochs: 2, BatchSize: 16, LearningRate: 0.05, WeightDecay: 0.1, MaxGradientNorm: 1, ChecksPerEpoch: 1, FirstPace: 5, LastPace: 20,
		})
		for _, check := range history {
			o.losses = append(o.losses, check.ValidationLoss)
		}
		for _, weight := range slices.Concat(first.Values(), second.Values()) {
			o.weights = append(o.weights, float64(weight))
		}
		return err
	})
	return o, err
}

func requireSame(t *testing.T, want, got outcome, about any) {
	require.Len(t, got.losses, 6+2, about)
	require.InDeltaSlice(t, want.losses, got.losses, 1e-5, about)
	require.InDeltaSlice(t, want.weights, got.weights, 1e-5, about)
}

// Every allocation up to the end of the first step takes its turn, forward, backward and in the optimiser, and then every seventh.
func TestAFitIsTheSameWhereverMemoryRunsOut(t *testing.T) {
	for _, pads := range []bool{false, true} {
		p := wideProblem{device: torch.Device{Pads: pads, OneThread: true}, copies: 2}
		var want, got outcome
		var err error
		plain := torchtest.Shortage{}.During(t, func() { want, err = p.fit(t) })
		require.NoError(t, err)
		require.Empty(t, plain.Log)

		// Nothing can stand in for the weights, their two moments, their best copies and the count of steps.
		const setUp = 2*4 + 1
		runs, split := 0, 0
		for first := 0; first < plain.Allocations; first += 1 + 6*min(1, first/80) {
			runs++
			shortage := torchtest.Shortage{First: first, Count: 1 + runs%3}
			use := shortage.During(t, func() { got, err = p.fit(t) })
			require.Positive(t, use.Failures)
			require.Zero(t, use.Leaked, shortage)
			if first < setUp {
				require.ErrorIs(t, err, torch.ErrOutOfMemory)
				continue
			}
			require.NoError(t, err, shortage)
			requireSame(t, want, got, shortage)
			split += min(1, strings.Count(use.Log, "in parts of"))
		}
		assert.Greater(t, split, runs/2)
	}
}

func TestUnderACapTheSizeThatFitsIsFoundOnce(t *testing.T) {
	p := wideProblem{device: torch.Device{OneThread: true}, copies: 64}
	want, err := p.fit(t)
	require.NoError(t, err)

	// An example takes 4 KB in each of three tensors, in validation too. The first batch is the short one.
	var got outcome
	use := torchtest.Shortage{Cap: 64 << 10}.During(t, func() { got, err = p.fit(t) })
	require.NoError(t, err)
	requireSame(t, want, got, use.Log)
	assert.Equal(t, `the GPU ran out of memory, so training goes on without CUDA graphs; the batch size stays 16
the GPU ran out of memory on 11 examples at once, so such batches now go in parts of 6
the GPU ran out of memory on 6 examples at once, so such batches now go in parts of 3
the GPU ran out of memory on 43 examples at once, so such batches now go in parts of 22
the GPU ran out of memory on 22 examples at once, so such batches now go in parts of 11
the GPU ran out of memory on 11 examples at once, so such batches now go in parts of 6
the GPU ran out of memory on 6 examples at once, so such batches now go in parts of 3
`, use.Log)
	assert.Equal(t, 7, use.Failures)

	use = torchtest.Shortage{Cap: 8 << 10}.During(t, func() { _, err = p.fit(t) })
	require.ErrorContains(t, err, "even on one example at a time")
	assert.Zero(t, use.Leaked)
}

func TestOnlyBatchesOfLongExamplesAreSplit(t *testing.T) {
	var sizes []int
	torchtest.Shortage{Cap: 1000}.During(t, func() {
		require.NoError(t, torch.Run(torch.Device{}, 0, func(s *torch.Session) error {
			var room Room
			lengths := []int{100, 100, 100, 100, 10, 10, 10, 10}
			for _, batch := range [][]int{{0, 1, 2, 3}, {4, 5, 6, 7}} {
				room.Each(s, batch, lengths, func(part []int) {
					s.Scope(func() { s.Zeros(len(part), lengths[part[0]]) })
					sizes = append(sizes, len(part))
				})
			}
			return nil
		}))
	})
	assert.Equal(t, []int{2, 2, 4}, sizes)
}

// An example takes 16 MB a tensor. The caps run from a few examples to a plain step without its recording.
func TestAFitIsTheSameOnAGPUWithLittleMemory(t *testing.T) {
	p := wideProblem{device: torch.Device{CUDA: true, Pads: true}, copies: 1 << 18}
	var want, got outcome
	var err error
	require.Empty(t, torchtest.OnCappedGPU(t, 0, func() { want, err = p.fit(t) }))
	require.NoError(t, err)
	for _, megabytes := range []int{256, 512, 1024, 1536} {
		log := torchtest.OnCappedGPU(t, megabytes<<20, func() { got, err = p.fit(t) })
		require.NoError(t, err, log)
		requireSame(t, want, got, log)
		assert.Contains(t, log, "in parts of")
	}
	torchtest.OnCappedGPU(t, 8<<20, func() { _, err = p.fit(t) })
	require.ErrorIs(t, err, torch.ErrOutOfMemory)
}
