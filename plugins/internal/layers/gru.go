package layers

import "tidings/plugins/internal/torch"

// Gates is how many a GRU has: reset, update and candidate.
const Gates = 3

// GRUStep returns the next state of PyTorch's GRU, given the projections of the input and of
// the state, both [..., gate·hidden], and the state itself, [..., hidden].
func GRUStep(input, recurrent, state torch.Tensor) torch.Tensor {
	shape := state.Shape()
	hidden := shape[len(shape)-1]
	if state.Device().CUDA {
		return torch.GRUCell(input.Reshape(-1, Gates*hidden), recurrent.Reshape(-1, Gates*hidden), state.Reshape(-1, hidden)).Reshape(shape...)
	}
	x, h := input.Reshape(-1, Gates, hidden).Unbind(1), recurrent.Reshape(-1, Gates, hidden).Unbind(1)
	reset, update := x[0].Add(h[0]).Sigmoid(), x[1].Add(h[1]).Sigmoid()
	candidate := x[2].Add(reset.Mul(h[2])).Tanh()
	return candidate.Add(update.Mul(state.Reshape(-1, hidden).Sub(candidate))).Reshape(shape...)
}
