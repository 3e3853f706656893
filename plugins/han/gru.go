package main

import "tidings/plugins/internal/torch"

const (
	directions = 2 // oldest day first, and newest first
	gates      = 3 // reset, update and candidate
)

// biGRU is PyTorch's bidirectional GRU. It is written out so that both directions step together,
// and a day that several samples share is projected once.
type biGRU struct {
	session        *torch.Session
	input          dense        // to [direction, gate, hidden]
	weight, bias   torch.Tensor // [direction, hidden, gate·hidden] and [direction, 1, gate·hidden]
	hidden, length int
}

func newBiGRU(from *store, inputs, hidden, length int) biGRU {
	return biGRU{
		session: from.session, hidden: hidden, length: length,
		input:  from.dense("gru.input", inputs, directions*gates*hidden),
		weight: from.parameter("gru.state.weight", true, from.uniform(hidden), directions, hidden, gates*hidden),
		bias:   from.parameter("gru.state.bias", false, from.uniform(hidden), directions, 1, gates*hidden),
	}
}

// states reads every day of each sample, and returns both directions' states on the days that have news.
func (g biGRU) states(days torch.Tensor, b sampleBatch) torch.Tensor {
	s, samples := g.session, len(b.daysOf.starts)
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

	inputs := g.input.apply(days).Reshape(-1, gates*g.hidden).Rows(s.Indices(reads))
	state := s.Zeros(directions, samples, g.hidden)
	var states []torch.Tensor
	for _, input := range inputs.Reshape(g.length, directions, samples, gates, g.hidden).Unbind(0) {
		state = s.Keep(func() torch.Tensor { return g.step(input, state) })
		states = append(states, state)
	}
	return torch.Stack(states).Reshape(-1, g.hidden).Rows(s.Indices(kept)).Reshape(-1, directions*g.hidden)
}

// step takes the projected input, [direction, sample, gate, hidden], and the state, [direction, sample, hidden].
func (g biGRU) step(input, state torch.Tensor) torch.Tensor {
	x := input.Unbind(2)
	h := state.MatMul(g.weight).Add(g.bias).Reshape(directions, -1, gates, g.hidden).Unbind(2)
	reset, update := x[0].Add(h[0]).Sigmoid(), x[1].Add(h[1]).Sigmoid()
	candidate := x[2].Add(reset.Mul(h[2])).Tanh()
	return candidate.Add(update.Mul(state.Sub(candidate)))
}
