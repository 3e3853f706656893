package torch

import "github.com/sugarme/gotch/libtch"

// PyTorch's defaults.
const (
	adamBeta1   = 0.9
	adamBeta2   = 0.999
	adamEpsilon = 1e-8
)

// Parameter is a tensor that is learned.
type Parameter struct {
	Tensor
	// Decays says whether weight decay applies to it.
	Decays bool
}

// Learned returns t as a tensor that collects gradients. t must not have been
// computed from other learned tensors.
func (t Tensor) Learned() Tensor {
	return t.unary(func(out *handle, x handle) { libtch.AtgSetRequiresGrad(out, x, 1) })
}

// AdamW is libtorch's fused AdamW, with gradient clipping folded in.
type AdamW struct {
	parameters                 []Parameter
	means, squares             []Tensor
	steps                      Tensor
	deviceRate                 Tensor // absent on the CPU
	rate, weightDecay, maxNorm float64
}

// NewAdamW returns an optimiser that lives as long as the current scope. Gradients
// whose joint norm exceeds maxNorm are scaled down to it, unless maxNorm is 0.
func NewAdamW(s *Session, parameters []Parameter, weightDecay, maxNorm float64) *AdamW {
	o := &AdamW{parameters: parameters, steps: s.Zeros(), weightDecay: weightDecay, maxNorm: maxNorm}
	if s.device.CUDA {
		o.deviceRate = s.Zeros()
	}
	for _, parameter := range parameters {
		o.means = append(o.means, s.Zeros(parameter.Shape()...))
		o.squares = append(o.squares, s.Zeros(parameter.Shape()...))
	}
	return o
}

// SetRate sets the learning rate of the steps that follow, replayed ones too.
func (o *AdamW) SetRate(rate float64) {
	if o.rate = rate; o.deviceRate.cell != nil {
		fill(o.deviceRate, []float32{float32(rate)})
	}
}

// Step updates the parameters that have a gradient, and clears the gradients.
// If it runs out of memory, it has changed neither a parameter nor its own state.
func (o *AdamW) Step() { fusedAdamW(o) }

// Discard clears the gradients without a step.
func (o *AdamW) Discard() {
	for _, parameter := range o.parameters {
		discardGradient(parameter.Tensor)
	}
}
