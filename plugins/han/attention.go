package main

import (
	"tidings/plugins/internal/layers"
	"tidings/plugins/internal/torch"
)

// attention scores the rows of one level.
type attention struct {
	session  *torch.Session
	on, tanh bool
	layer    layers.Dense
	context  torch.Tensor // [1, attention width], for the tanh scorer
}

func newAttention(from *layers.Store, name string, on bool, a architecture, inputs int) attention {
	at := attention{session: from.Session, on: on, tanh: a.Scorer == tanhScorer}
	switch {
	case on && at.tanh:
		at.layer = from.Dense(name+".layer", inputs, a.AttentionWidth)
		at.context = from.Parameter(name+".context.weight", true, from.Uniform(a.AttentionWidth), 1, a.AttentionWidth)
	case on:
		at.layer = from.Dense(name+".layer", inputs, 1)
	}
	return at
}

// score returns u·tanh(Wx + b) or sigmoid(w·x + b) for each row x. When attention is off
// the scores are equal, which makes pool a masked mean.
func (at attention) score(rows torch.Tensor) torch.Tensor {
	switch {
	case !at.on:
		return at.session.Zeros(rows.Shape()[0])
	case at.tanh:
		return at.layer.Apply(rows).Tanh().Linear(at.context, torch.Tensor{}).Reshape(-1)
	default:
		return at.layer.Apply(rows).Sigmoid().Reshape(-1)
	}
}
