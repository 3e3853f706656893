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

// route says which day each direction reads at each step, and which of its states are kept.
type route struct {
	samples     int
	reads, kept torch.Tensor
}

// feed lays out the route through a batch, with room for so many days that have news.
func (g biGRU) feed(in *torch.Feed, b sampleBatch, places int) route {
	samples := len(b.daysOf.starts)
	// slot is where a direction meets one of b.days, in [step, direction, sample].
	slot := func(place, direction int) int {
		sample, step := place/g.length, place%g.length
		if direction == 1 {
			step = g.length - 1 - step
		}
		return (step*directions+direction)*samples + sample
	}
	reads, kept := make([]int, directions*len(b.days)), make([]int, 0, directions*len(b.places))
	for place, day := range b.days {
		reads[slot(place, 0)], reads[slot(place, 1)] = directions*day, directions*day+1
	}
	for _, place := range b.places {
		kept = append(kept, slot(place, 0), slot(place, 1))
	}
	return route{samples, in.Indices(reads), in.Indices(padded(kept, directions*places))}
}

// states reads every day of each sample, and returns both directions' states on the days that have news.
func (g biGRU) states(days torch.Tensor, r route) torch.Tensor {
	s, samples := g.session, r.samples
	inputs := g.input.Apply(days).Reshape(-1, gates*g.hidden).Rows(r.reads)
	state := s.Zeros(directions, samples, g.hidden)
	var states []torch.Tensor
	for _, input := range inputs.Reshape(g.length, directions, samples, gates*g.hidden).Unbind(0) {
		state = s.Keep(func() torch.Tensor { return g.step(input, state) })
		states = append(states, state)
	}
	return torch.Stack(states).Reshape(-1, g.hidden).Rows(r.kept).Reshape(-1, directions*g.hidden)
}

// step takes the projected input, [direction, sample, gate·hidden], and the state, [direction, sample, hidden].
func (g biGRU) step(input, state torch.Tensor) torch.Tensor {
	return layers.GRUStep(input, state.MatMul(g.weight).Add(g.bias), state)
}
