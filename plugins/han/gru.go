package main

import (
	"tidings/plugins/internal/layers"
	"tidings/plugins/internal/torch"
)

const (
	directions = 2 // oldest day first, and newest first
	gates      = layers.Gates
)

// biGRU is PyTorch's bidirectional GRU. It is written out so that both directions step together,
// and a day that several samples share is projected once.
type biGRU struct {
	session        *torch.Session
	input          layers.Dense // to [direction, gate, hidden]
	weight, bias   torch.Tensor // [direction, hidden, gate·hidden] and [direction, 1, gate·hidden]
	hidden, length int
}

func newBiGRU(from *layers.Store, inputs, hidden, length int) biGRU {
	return biGRU{
		session: from.Session, hidden: hidden, length: length,
		input:  from.Dense("gru.input", inputs, directions*gates*hidden),
		weight: from.Parameter("gru.state.weight", true, from.Uniform(hidden), directions, hidden, gates*hidden),
		bias:   from.Parameter("gru.state.bias", false, from.Uniform(hidden), directions, 1, gates*hidden),
	}
}

// routeInput is a route on the device.
type routeInput struct {
	rows        []int
	reads, kept torch.Tensor
	carries     []*torch.Tensor
}

// feed lays out the route through a batch, with room for so many days that have news.
func (g biGRU) feed(in *torch.Feed, b sampleBatch, places int) routeInput {
	r := newRoute(b, g.length, g.session.Device().Pads)
	input := routeInput{r.rows, in.Indices(r.reads), in.Indices(padded(r.kept, directions*places)), make([]*torch.Tensor, g.length)}
	for step, carry := range r.carries {
		if carry != nil {
			input.carries[step] = new(in.Indices(carry))
		}
	}
	return input
}

// states returns both directions' states on the days that have news.
func (g biGRU) states(days torch.Tensor, r routeInput) torch.Tensor {
	s, sizes := g.session, make([]int, g.length)
	for step, rows := range r.rows {
		sizes[step] = directions * rows
	}
	state := s.Zeros(sizes[0], g.hidden)
	var states []torch.Tensor
	for step, input := range g.input.Apply(days).Reshape(-1, gates*g.hidden).Rows(r.reads).Split(sizes) {
		state = s.Keep(func() torch.Tensor {
			if carry := r.carries[step]; carry != nil {
				return g.step(input, state.Rows(*carry))
			}
			return g.step(input, state)
		})
		states = append(states, state)
	}
	return torch.Concat(states).Rows(r.kept).Reshape(-1, directions*g.hidden)
}

// step takes the projected input, [direction·row, gate·hidden], and the state, [direction·row, hidden].
func (g biGRU) step(input, state torch.Tensor) torch.Tensor {
	return layers.GRUStep(input, state.Reshape(directions, -1, g.hidden).MatMul(g.weight).Add(g.bias), state)
}
