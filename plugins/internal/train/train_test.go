package train

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/torch"
	"tidings/plugins/sdk"
)

// meanProblem fits one number, from 0, to targets by least squares.
type meanProblem struct {
	training, validation, weights []float32
	device                        torch.Device
	report                        func(sdk.Progress)
}

func (p meanProblem) fit(ctx context.Context, options Options) (mean float64, history History, err error) {
	err = torch.Run(p.device, 1, func(s *torch.Session) error {
		number := s.Zeros(1).Learned()
		bind := func(targets []float32) Set {
			return Set{Lengths: make([]int, len(targets)), Losses: func(in *torch.Feed, batch []int) func() torch.Tensor {
				wanted := in.Floats(sparse.Pick(targets, batch), len(batch))
				return func() torch.Tensor {
					miss := number.Sub(wanted)
					return miss.Mul(miss)
				}
			}}
		}
		task := Task{[]torch.Parameter{{Tensor: number}}, bind(p.training), bind(p.validation), p.report}
		task.Train.Weights = p.weights
		history, err = Fit(ctx, s, task, options)
		mean = float64(number.Values()[0])
		return err
	})
	return mean, history, err
}

func options(epochs int, rate float64) Options {
	return Options{Epochs: epochs, BatchSize: 4, LearningRate: rate, ChecksPerEpoch: 1}
}

func TestEarlyStoppingKeepsTheBestWeights(t *testing.T) {
	// Training pulls the number past validation's best, 1, in steps of about 0.1.
	o := options(1000, 0.1)
	o.Patience = 3
	mean, history, err := meanProblem{training: []float32{100}, validation: []float32{1}}.fit(t.Context(), o)
	require.NoError(t, err)
	assert.InDelta(t, 1, mean, 0.01)
	assert.Len(t, history, 10+3)
}

func TestTheRateWarmsUpAndThenFallsLinearly(t *testing.T) {
	// Under a constant gradient, each of Adam's steps is as long as the rate: 0, 1/2, 1, 2/3, 1/3.
	o := options(5, 1)
	o.Warmup = 0.4
	mean, _, err := meanProblem{training: []float32{1e4}, validation: []float32{10}}.fit(t.Context(), o)
	require.NoError(t, err)
	assert.InDelta(t, 2.5, mean, 1e-3)
}

func TestBalancedWeightsMakeARareClassCountAsMuch(t *testing.T) {
	classes := []int{0, 0, 0, 2}
	byClass := BalancedWeights(classes, 3)
	assert.InDeltaSlice(t, []float32{2.0 / 3, 1, 2}, byClass, 1e-6)

	p := meanProblem{training: []float32{0, 0, 0, 1}, validation: []float32{0.5}, weights: sparse.Pick(byClass, classes)}
	_, history, err := p.fit(t.Context(), options(300, 0.02))
	require.NoError(t, err)
	assert.InDelta(t, 0, history[299].ValidationLoss, 1e-4, "the plain mean, 0.25, would give 0.0625")
}

func TestChecksAreSpreadOverEachEpochAndEveryStepIsReported(t *testing.T) {
	var done []int
	var validated []bool
	p := meanProblem{training: make([]float32, 14), validation: []float32{1}, report: func(progress sdk.Progress) {
		_, checked := progress.Metrics["validation_loss"]
		done, validated = append(done, progress.Done), append(validated, checked)
		assert.Equal(t, 8, progress.Total)
	}}
	o := options(2, 0.1)
	o.ChecksPerEpoch = 2
	_, history, err := p.fit(t.Context(), o)
	require.NoError(t, err)
	assert.Equal(t, []string{"0.5", "1", "1.5", "2"}, history.Finding().Labels)
	assert.Equal(t, []int{1, 2, 3, 4, 5, 6, 7, 8}, done)
	assert.Equal(t, []bool{false, true}, validated[:2], "a check is reported with its own step")
}

func TestAFitEndsAtTheStepAfterItIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	steps := 0
	p := meanProblem{training: make([]float32, 40), validation: []float32{1}, report: func(sdk.Progress) { steps++; cancel() }}
	_, _, err := p.fit(ctx, options(3, 0.1))
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 1, steps)
}

func TestDivergenceAndAnEmptySetAreErrors(t *testing.T) {
	_, _, err := meanProblem{training: []float32{1}, validation: []float32{1}}.fit(t.Context(), options(3, 1e30))
	require.ErrorContains(t, err, "try a learning rate below 1e+30")
	_, _, err = meanProblem{training: []float32{1}}.fit(t.Context(), options(3, 0.1))
	require.ErrorContains(t, err, "has 1 and 0")
}

func TestBatchesHoldEachExampleOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lengths := rapid.SliceOfN(rapid.IntRange(0, 2000), 1, 300).Draw(t, "lengths")
		size := rapid.IntRange(1, 9).Draw(t, "size")
		shuffled := shuffledBatches(lengths, size, rand.New(rand.NewPCG(1, 2)))
		require.Len(t, shuffled, (len(lengths)+size-1)/size)
		for _, batches := range [][][]int{shuffled, InferenceBatches(lengths, torch.Device{})} {
			indices := slices.Sorted(slices.Values(slices.Concat(batches...)))
			require.Equal(t, lengths, sparse.Pick(lengths, indices))
			require.Len(t, slices.Compact(indices), len(lengths))
		}
	})
}

func TestTrainingBatchesNeedLittlePadding(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	lengths, tokens, cells := make([]int, 8000), 0, 0
	for i := range lengths {
		lengths[i] = 1 + random.IntN(128)
		tokens += lengths[i]
	}
	for _, batch := range shuffledBatches(lengths, 32, random) {
		cells += len(batch) * slices.Max(sparse.Pick(lengths, batch))
	}
	assert.Less(t, float64(cells)/float64(tokens), 1.05, "random batches would give nearly 2")
}

func TestSelfPacedLearningLeavesOutAnOutlierUntilThePaceReachesIt(t *testing.T) {
	// The outlier's loss is 81 when the number is 1, and the plain mean is 3.25.
	settled := func(lastPace float64) (loss float64) {
		o := options(400, 0.1)
		o.FirstPace, o.LastPace = 4, lastPace
		_, history, err := meanProblem{training: []float32{1, 1, 1, 10}, validation: []float32{1}}.fit(t.Context(), o)
		require.NoError(t, err)
		return history[len(history)-1].ValidationLoss
	}
	assert.InDelta(t, 0, settled(50), 1e-3)
	// With weights 1 - loss/200, the weighted mean of the targets is its own fixed point at 2.807.
	assert.InDelta(t, 1.807*1.807, settled(200), 0.15)
}

func TestReplayedStepsFollowTheirInputsAndTheSchedule(t *testing.T) {
	device, err := torch.Choose(sdk.DeviceAuto)
	require.NoError(t, err)
	p := meanProblem{validation: []float32{2}}
	for i := range 203 { // the last batch is smaller
		p.training, p.weights = append(p.training, float32(i%7)/2), append(p.weights, float32(1+i%3))
	}
	o := options(3, 0.05)
	o.Warmup, o.ChecksPerEpoch, o.FirstPace, o.LastPace, o.MaxGradientNorm = 0.2, 1, 5, 20, 1
	var losses [2][]float64
	for i, pads := range []bool{false, true} {
		p.device = torch.Device{CUDA: device.CUDA, Pads: pads}
		p.report = func(progress sdk.Progress) {
			losses[i] = append(losses[i], progress.Metrics["loss"])
			assert.Equal(t, len(losses[i]), progress.Done)
		}
		_, _, err := p.fit(t.Context(), o)
		require.NoError(t, err)
	}
	require.Len(t, losses[0], 3*51)
	assert.InDeltaSlice(t, losses[0], losses[1], 1e-5)
}
