package main

import (
	"fmt"
	"math"
	"slices"

	"tidings/plugins/internal/hub/weights"
	"tidings/plugins/internal/torch"
)

const embeddingName = "embedding.weight"

// store moves weights between a model and a network's parameters.
type store struct {
	session *torch.Session
	stored  weights.Set
	fresh   bool // a weight that is not stored may start at random

	parameters []torch.Parameter
	names      []string
	err        error // about a weight that was missing or misshapen
}

// build puts a model on the session's device.
func build(s *torch.Session, m model, fresh bool) (*network, *store, error) {
	from := &store{session: s, stored: m.weights, fresh: fresh}
	n := newNetwork(m.architecture, from)
	return n, from, from.err
}

func (s *store) embedding(words, width int, learned bool) torch.Tensor {
	if learned {
		return s.parameter(embeddingName, false, nil, words, width)
	}
	return s.constant(embeddingName, nil, words, width)
}

func (s *store) dense(name string, inputs, outputs int) dense {
	return dense{
		weight: s.parameter(name+".weight", true, s.uniform(inputs), outputs, inputs),
		bias:   s.parameter(name+".bias", false, s.uniform(inputs), outputs),
	}
}

// uniform is PyTorch's initialisation of a layer with so many inputs.
func (s *store) uniform(inputs int) func() float32 {
	return func() float32 { return float32((2*s.session.Random().Float64() - 1) / math.Sqrt(float64(inputs))) }
}

func (s *store) parameter(name string, decays bool, initial func() float32, shape ...int) torch.Tensor {
	tensor := s.constant(name, initial, shape...).Learned()
	s.parameters, s.names = append(s.parameters, torch.Parameter{Tensor: tensor, Decays: decays}), append(s.names, name)
	return tensor
}

func (s *store) constant(name string, initial func() float32, shape ...int) torch.Tensor {
	array, found := s.stored[name]
	if !found && s.fresh {
		size := 1
		for _, length := range shape {
			size *= length
		}
		for array.Shape = shape; len(array.Values) < size; {
			array.Values = append(array.Values, initial())
		}
	}
	if !slices.Equal(array.Shape, shape) {
		s.err = damaged(fmt.Errorf("it has no %s of the shape %v", name, shape))
		return s.session.Zeros()
	}
	return s.session.Floats(array.Values, shape...)
}

// update writes the parameters, as they now are, back into the model's weights.
func (s *store) update() {
	for i, parameter := range s.parameters {
		s.stored[s.names[i]] = weights.Array{Shape: parameter.Shape(), Values: parameter.Values()}
	}
}
