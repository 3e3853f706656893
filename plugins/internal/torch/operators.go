package torch

import (
	"math"

	"github.com/sugarme/gotch/libtch"
)

// Add returns t + other, broadcast.
func (t Tensor) Add(other Tensor) Tensor { return t.binary(libtch.AtgAdd, other) }

// Sub returns t - other, broadcast.
func (t Tensor) Sub(other Tensor) Tensor { return t.binary(libtch.AtgSub, other) }

// Mul returns the elementwise product, broadcast.
func (t Tensor) Mul(other Tensor) Tensor { return t.binary(libtch.AtgMul, other) }

// MatMul multiplies the matrices in the last two dimensions.
func (t Tensor) MatMul(other Tensor) Tensor { return t.binary(libtch.AtgMatmul, other) }

// Tanh returns the hyperbolic tangent of each element.
func (t Tensor) Tanh() Tensor { return t.unary(libtch.AtgTanh) }

// Sigmoid returns 1/(1+exp(-x)) of each element.
func (t Tensor) Sigmoid() Tensor { return t.unary(libtch.AtgSigmoid) }

// ReLU returns max(x, 0) of each element.
func (t Tensor) ReLU() Tensor { return t.unary(libtch.AtgRelu) }

// Sign returns -1, 0 or 1 for each element.
func (t Tensor) Sign() Tensor { return t.unary(libtch.AtgSign) }

// GELU returns x·Φ(x) of each element.
func (t Tensor) GELU() Tensor { return gelu(t, false) }

// TanhGELU returns the tanh approximation of GELU.
func (t Tensor) TanhGELU() Tensor { return gelu(t, true) }

// Scale returns factor·t.
func (t Tensor) Scale(factor float64) Tensor {
	scalar := libtch.AtsFloat(factor)
	defer libtch.AtsFree(scalar)
	return t.unary(func(out *handle, x handle) { libtch.AtgMulScalar(out, x, scalar) })
}

// Sum adds up all elements, in float32.
func (t Tensor) Sum() Tensor {
	return t.unary(func(out *handle, x handle) { libtch.AtgSum(out, x, kindFloat32) })
}

// RowSums adds up the last dimension, in float32.
func (t Tensor) RowSums() Tensor {
	return t.unary(func(out *handle, x handle) { libtch.AtgSumDimIntlist(out, x, []int64{-1}, 1, 0, kindFloat32) })
}

// Softmax normalises the last dimension, in float32.
func (t Tensor) Softmax() Tensor {
	return t.unary(func(out *handle, x handle) { libtch.AtgSoftmax(out, x, -1, kindFloat32) })
}

// Reshape returns the same elements in another shape. One size may be -1.
func (t Tensor) Reshape(shape ...int) Tensor {
	return t.unary(func(out *handle, x handle) { libtch.AtgReshape(out, x, dimensions(shape), len(shape)) })
}

// Transpose swaps two dimensions.
func (t Tensor) Transpose(a, b int) Tensor {
	return t.unary(func(out *handle, x handle) { libtch.AtgTranspose(out, x, int64(a), int64(b)) })
}

// Slice returns the rows from start up to end.
func (t Tensor) Slice(start, end int) Tensor {
	return t.unary(func(out *handle, x handle) { libtch.AtgNarrow(out, x, 0, int64(start), int64(end-start)) })
}

// Rows returns the rows at indices. It is also the look-up in an embedding table.
func (t Tensor) Rows(indices Tensor) Tensor {
	return t.unary(func(out *handle, x handle) { libtch.AtgIndexSelect(out, x, 0, indices.handle()) })
}

// WeightedSums returns, for each group of t's rows, their sum under weights, without a copy of the
// rows. members lists the groups' rows end to end, and starts says where each group begins in it.
// An empty group gives zeros.
func (t Tensor) WeightedSums(members, starts, weights Tensor) Tensor {
	const sumMode = 0
	var results [4]handle // the sums, and three that only the backward pass reads
	libtch.AtgEmbeddingBag(&results[0], t.handle(), members.handle(), starts.handle(), 0, sumMode, 0, weights.handle(), 0)
	sums := t.session.adopt(results[0])
	for _, result := range results[1:] {
		t.session.adopt(result)
	}
	return sums
}

// Stack joins one or more tensors of the same shape along a new first dimension.
func Stack(parts []Tensor) Tensor {
	handles := handlesOf(parts)
	return parts[0].session.call(func(out *handle) { libtch.AtgStack(out, handles, len(handles), 0) })
}

// Concat joins one or more tensors along their first dimension.
func Concat(parts []Tensor) Tensor {
	handles := handlesOf(parts)
	return parts[0].session.call(func(out *handle) { libtch.AtgCat(out, handles, len(handles), 0) })
}

func handlesOf(tensors []Tensor) []handle {
	handles := make([]handle, len(tensors))
	for i, tensor := range tensors {
		handles[i] = tensor.handle()
	}
	return handles
}

// Beside joins two tensors along their last dimension.
func (t Tensor) Beside(other Tensor) Tensor {
	return t.session.call(func(out *handle) { libtch.AtgCat(out, []handle{t.handle(), other.handle()}, 2, -1) })
}

// Unbind returns the slices along a dimension, each without that dimension.
func (t Tensor) Unbind(dimension int) []Tensor {
	return t.session.adoptList(libtch.AtgUnbind(t.handle(), int64(dimension)))
}

// Split returns runs of rows of the given sizes, which must add up to all.
func (t Tensor) Split(sizes []int) []Tensor {
	return t.session.adoptList(libtch.AtgSplitWithSizes(t.handle(), int64s(sizes), len(sizes), 0))
}

func (s *Session) adoptList(list *handle) []Tensor {
	checkGotch()
	var parts []Tensor
	for _, part := range takeList(list) {
		parts = append(parts, s.adopt(part))
	}
	return parts
}

// Linear returns t·weightᵀ + bias. The bias may be absent.
func (t Tensor) Linear(weight, bias Tensor) Tensor {
	if s := t.session; s.device.OneDNN && !s.device.CUDA && !s.mode.autocast && bias.cell != nil {
		return oneDNNLinear(t, weight, bias)
	}
	return t.unary(func(out *handle, x handle) { libtch.AtgLinear(out, x, weight.handle(), bias.optional()) })
}

// LayerNorm standardises the last dimension, then scales and shifts it.
func (t Tensor) LayerNorm(weight, bias Tensor, epsilon float64) Tensor {
	return t.unary(func(out *handle, x handle) {
		libtch.AtgLayerNorm(out, x, int64s(weight.Shape()), 1, weight.handle(), bias.handle(), epsilon, 0)
	})
}

// CrossEntropy returns, for each row of the logits t, minus the log probability of its class.
func (t Tensor) CrossEntropy(classes Tensor) Tensor {
	const noReduction, noIgnoredClass = 0, -100
	return t.unary(func(out *handle, x handle) {
		libtch.AtgCrossEntropyLoss(out, x, classes.handle(), nil, noReduction, noIgnoredClass, 0)
	})
}

// LogLoss returns, for each of the log odds t, minus the log likelihood of a label between 0 and 1.
func (t Tensor) LogLoss(labels Tensor) Tensor {
	const noReduction = 0
	return t.unary(func(out *handle, x handle) {
		libtch.AtgBinaryCrossEntropyWithLogits(out, x, labels.handle(), nil, nil, noReduction)
	})
}

// Dropout zeroes each element with probability rate, below 1, and scales the
// rest to keep the mean. Outside Training it returns t.
func (t Tensor) Dropout(rate float64) Tensor {
	switch s := t.session; {
	case !s.mode.dropout || rate == 0:
		return t
	case s.device.CUDA:
		return t.unary(func(out *handle, x handle) { libtch.AtgDropout(out, x, rate, 1) })
	default:
		return t.Mul(dropoutMask(t, rate, s.random.Uint64()))
	}
}

// Attention returns Dropout(softmax(query·keyᵀ/√width + mask))·value for
// arguments of shape [batch, head, position, width]. The mask may be absent.
func Attention(query, key, value, mask Tensor, dropout float64) Tensor {
	s := query.session
	if !s.mode.dropout {
		dropout = 0
	}
	if dropout == 0 || s.device.CUDA {
		return fusedAttention(query, key, value, mask, dropout)
	}
	// The CPU's fused kernel has no dropout, and libtorch's fallback would use its slow generator.
	return AttentionWeights(query, key, mask).Dropout(dropout).MatMul(value)
}

// AttentionWeights returns Attention's softmax, of shape [batch, head, query's position, key's position].
func AttentionWeights(query, key, mask Tensor) Tensor {
	width := query.Shape()[3]
	scores := query.MatMul(key.Transpose(2, 3)).Scale(1 / math.Sqrt(float64(width)))
	if mask.cell != nil {
		scores = scores.Add(mask)
	}
	return scores.Softmax()
}

func (t Tensor) unary(operator func(out *handle, x handle)) Tensor {
	x := t.handle()
	return t.session.call(func(out *handle) { operator(out, x) })
}

func (t Tensor) binary(operator func(out *handle, x, y handle), other Tensor) Tensor {
	return t.unary(func(out *handle, x handle) { operator(out, x, other.handle()) })
}
