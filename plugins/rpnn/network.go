package main

import (
	"slices"

	"tidings/plugins/internal/hub/weights"
	"tidings/plugins/internal/layers"
	"tidings/plugins/internal/torch"
	"tidings/plugins/internal/validation"
)

const architectureFile = "rpnn.json"

// model is a fit's artifact.
type model struct {
	architecture
	weights weights.Set
}

// architecture is all of a model but its weights.
type architecture struct {
	params `json:"params"`
	Words  []string `json:"words"`
	// A score is Scale times the network's output, which is 0 for an average training target.
	Scale       float64                `json:"scale"`
	Calibration validation.Calibration `json:"calibration"`
}

// network is a one-layer GRU with a linear output.
type network struct {
	architecture
	session                  *torch.Session
	embedding                torch.Tensor // [vocabulary, width]
	input, recurrent, output layers.Dense
}

func build(s *torch.Session, m model, fresh bool) (*network, *layers.Store, error) {
	from := &layers.Store{Session: s, Stored: m.weights, Fresh: fresh}
	n := &network{
		architecture: m.architecture, session: s,
		embedding: from.Embedding(len(m.Words), m.Width, m.Finetune),
		input:     from.Dense("gru.input", m.Width, layers.Gates*m.Hidden),
		recurrent: from.Dense("gru.state", m.Hidden, layers.Gates*m.Hidden),
		output:    from.Dense("output", m.Hidden, 1),
	}
	return n, from, from.Err
}

// batch is titles side by side. Padding follows a title, so it changes nothing.
type batch struct {
	titles, steps int
	words         torch.Tensor // [step·title]
	ends          torch.Tensor // [title]: the row of its last state, where the first step's rows come before any word
}

func pack(in *torch.Feed, titles [][]int32) batch {
	b := batch{titles: len(titles), steps: in.RoundUp(max(1, slices.Max(lengthsOf(titles))), 4)}
	ids, ends := make([]int, b.steps*b.titles), make([]int, b.titles)
	for title, words := range titles {
		for step, word := range words {
			ids[step*b.titles+title] = int(word)
		}
		ends[title] = len(words)*b.titles + title
	}
	b.words, b.ends = in.Indices(ids), in.Indices(ends)
	return b
}

// outputs returns a number for each title, from the state after its last word.
func (n *network) outputs(b batch) torch.Tensor {
	s := n.session
	states := []torch.Tensor{s.Zeros(b.titles, n.Hidden)}
	inputs := n.input.Apply(n.embedding.Rows(b.words).Dropout(n.Dropout)).Reshape(b.steps, b.titles, -1) // [step, title, gate·hidden]
	for step, input := range inputs.Unbind(0) {
		states = append(states, s.Keep(func() torch.Tensor { return layers.GRUStep(input, n.recurrent.Apply(states[step]), states[step]) }))
	}
	last := torch.Stack(states).Reshape(-1, n.Hidden).Rows(b.ends) // [title, hidden]
	return n.output.Apply(last.Dropout(n.Dropout)).Reshape(-1)
}
