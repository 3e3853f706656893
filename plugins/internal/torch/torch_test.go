package torch

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func run(t *testing.T, seed int64, work func(*Session)) {
	assert.NoError(t, Run(Device{OneThread: true}, seed, func(s *Session) error { work(s); return nil }))
}

func ones(s *Session, shape ...int) Tensor {
	return s.Floats(slices.Repeat([]float32{1}, elements(shape)), shape...)
}

func TestAFailedOperationEndsRunWithItsCause(t *testing.T) {
	for want, work := range map[string]func(*Session){
		"cannot be multiplied (2x3 and 2x3)": func(s *Session) { s.Zeros(2, 3).MatMul(s.Zeros(2, 3)) },
		"1 values cannot fill the shape [2]": func(s *Session) { s.Floats([]float32{1}, 2) },
		"no parameter has a gradient":        func(s *Session) { NewAdamW(s, nil, 0, 0).Step() },
		"does not require grad": func(s *Session) {
			weight := s.Zeros(1).Learned()
			s.Inference(func() {
				s.Inference(func() {}) // leaving the inner one must not turn gradients on
				weight.Sum().Backward()
			})
		},
		"its Feed does not know": func(s *Session) {
			s.device.Pads = true
			s.NewReplayer().Run(func(*Feed) func() Tensor { return func() Tensor { return s.Floats([]float32{1}) } })
		},
		"outside the scope that made it": func(s *Session) {
			var escaped Tensor
			s.Scope(func() { escaped = s.Zeros(1) })
			escaped.Tanh()
		},
	} {
		err := Run(Device{}, 0, func(s *Session) error { work(s); return nil })
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "frame #")
	}
}

func TestKeepFreesAllButItsResult(t *testing.T) {
	run(t, 0, func(s *Session) {
		kept := s.Keep(func() Tensor { return ones(s, 2).Scale(3).Add(ones(s, 2)) })
		assert.Len(t, s.arena, 1)
		assert.Equal(t, []float32{4, 4}, kept.Values())
	})
}

func TestActivationsMatchTheirFormulas(t *testing.T) {
	const x = -1.5
	run(t, 0, func(s *Session) {
		input := s.Floats([]float32{x, 2}, 2)
		assert.InDelta(t, x/2*(1+math.Erf(x/math.Sqrt2)), input.GELU().Values()[0], 1e-6)
		assert.InDelta(t, x/2*(1+math.Tanh(math.Sqrt(2/math.Pi)*(x+0.044715*x*x*x))), input.TanhGELU().Values()[0], 1e-6)
		assert.Equal(t, []float32{0, 2}, input.ReLU().Values())
	})
}

func TestDropoutIsIndependentAtItsRateAndOnlyInTraining(t *testing.T) {
	const size, rate = 200_000, 0.2
	run(t, 0, func(s *Session) {
		x := ones(s, size)
		assert.NotContains(t, x.Dropout(rate).Values(), float32(0))
		dropout := func() Tensor { return x.Dropout(rate) }
		a, b := s.Training(dropout), s.Training(dropout)
		assert.Equal(t, []float32{0, 1.25}, slices.Compact(slices.Sorted(slices.Values(a.Values()))))

		// Each mean is 1 if the factors are independent, with a standard error below 0.0025.
		assert.InDelta(t, 1, a.Sum().Values()[0]/size, 0.01)
		assert.InDelta(t, 1, a.Mul(b).Sum().Values()[0]/size, 0.01)
		for _, lag := range []int{1, 2, 64, 768} {
			assert.InDelta(t, 1, a.Slice(lag, size).Mul(a.Slice(0, size-lag)).Sum().Values()[0]/float32(size-lag), 0.01)
		}
	})
}

func TestConcurrentSessionsWithOneSeedDrawTheSameMasks(t *testing.T) {
	masks := make([][]float32, 3)
	var group sync.WaitGroup
	for i, seed := range []int64{7, 7, 8} {
		group.Go(func() {
			run(t, seed, func(s *Session) {
				for range 20 {
					masks[i] = s.Training(func() Tensor { return ones(s, 100).Dropout(0.5) }).Values()
				}
			})
		})
	}
	group.Wait()
	assert.Equal(t, masks[0], masks[1])
	assert.NotEqual(t, masks[0], masks[2])
}

func TestAttentionWithDropoutAveragesToLibtorchsFusedKernel(t *testing.T) {
	run(t, 0, func(s *Session) {
		random := func(shape ...int) Tensor {
			values := make([]float32, elements(shape))
			for i := range values {
				values[i] = float32(s.Random().NormFloat64())
			}
			return s.Floats(values, shape...)
		}
		query, key, value := random(1, 2, 3, 4), random(1, 2, 3, 4), random(1, 2, 3, 4)
		mask := s.Floats([]float32{0, 0, float32(math.Inf(-1))}, 1, 1, 1, 3)
		attend := func() Tensor { return Attention(query, key, value, mask, 0.1) }
		fused := attend().Values()

		const draws = 2000
		mean := s.Zeros(1, 2, 3, 4)
		for range draws {
			mean = mean.Add(s.Training(attend).Scale(1.0 / draws))
		}
		assert.InDeltaSlice(t, fused, mean.Values(), 0.04)
		assert.Greater(t, math.Abs(float64(s.Training(attend).Values()[0]-fused[0])), 1e-3)
	})
}

func TestAdamWsFirstStepIsTheRateAgainstTheGradientPlusDecay(t *testing.T) {
	run(t, 0, func(s *Session) {
		decayed, plain, unused := ones(s, 1).Learned(), ones(s, 1).Learned(), ones(s, 1).Learned()
		optimiser := NewAdamW(s, []Parameter{{decayed, true}, {plain, false}, {unused, true}}, 0.5, 1)
		decayed.Scale(30).Add(plain.Scale(-4)).Sum().Backward()
		optimiser.SetRate(0.1)
		optimiser.Step()
		assert.InDelta(t, 1*(1-0.1*0.5)-0.1, decayed.Values()[0], 1e-6)
		assert.InDelta(t, 1+0.1, plain.Values()[0], 1e-6)
		assert.Equal(t, []float32{1}, unused.Values())
	})
}
