package main

import (
	"fmt"
	"slices"

	"tidings/plugins/internal/hub/weights"
	"tidings/plugins/internal/torch"
)

// store moves weights between a checkpoint and a network's parameters.
type store struct {
	session *torch.Session
	config  config
	stored  weights.Set
	// mayInitialise says whether a weight that the checkpoint lacks may start at random.
	mayInitialise func(name string) bool

	// held, unless it is nil, keeps the weights on the device for later sessions, by their first names. They are then not learned.
	held map[string]torch.Held

	parameters []torch.Parameter
	names      [][]string // of the arrays stacked in each parameter
	err        error      // the first weight that was missing or misshapen
}

// build puts a checkpoint on the session's device.
func build(s *torch.Session, c checkpoint, mayInitialise func(name string) bool) (*network, *store, error) {
	from := &store{session: s, config: c.config, stored: c.weights, mayInitialise: mayInitialise}
	n := newNetwork(c.config, from)
	from.stored = nil // let it be collected
	if from.err != nil {
		return nil, nil, modelError(c.name, from.err)
	}
	return n, from, nil
}

// table returns an embedding table. It does not decay, so a row that no text uses stays as it was.
func (s *store) table(name string, rows, width int) torch.Tensor {
	return s.parameter([]string{name}, []int{rows, width}, s.random, false)
}

// dense returns the named layers as one, with their outputs side by side.
func (s *store) dense(inputs, outputs int, names ...string) dense {
	var weightNames, biasNames []string
	for _, name := range names {
		weightNames, biasNames = append(weightNames, name+".weight"), append(biasNames, name+".bias")
	}
	return dense{
		weight: s.parameter(weightNames, []int{outputs, inputs}, s.random, true),
		bias:   s.parameter(biasNames, []int{outputs}, constant(0), false),
	}
}

func (s *store) norm(name string) norm {
	return norm{
		weight:  s.parameter([]string{name + ".weight"}, []int{s.config.Width}, constant(1), false),
		bias:    s.parameter([]string{name + ".bias"}, []int{s.config.Width}, constant(0), false),
		epsilon: s.config.NormEpsilon,
	}
}

// parameter stacks the rows of the named arrays, each of the given shape.
func (s *store) parameter(names []string, shape []int, initial func() float32, decays bool) torch.Tensor {
	if held, ok := s.held[names[0]]; ok {
		return s.session.Borrow(held)
	}
	var parts [][]float32
	for _, name := range names {
		if parts = append(parts, s.values(name, shape, initial)); s.err != nil {
			return torch.Tensor{}
		}
	}
	tensor := s.session.Stacked(parts, shape...)
	if s.held != nil {
		s.held[names[0]] = tensor.Hold()
		return tensor
	}
	tensor = tensor.Learned()
	s.parameters = append(s.parameters, torch.Parameter{Tensor: tensor, Decays: decays})
	s.names = append(s.names, names)
	return tensor
}

func (s *store) values(name string, shape []int, initial func() float32) []float32 {
	array, found := s.stored[name]
	switch {
	case s.err != nil:
	case found && !slices.Equal(array.Shape, shape):
		s.err = fmt.Errorf("%s has the shape %v, but %s implies %v; restore the model's own files",
			name, array.Shape, configFile, shape)
	case !found && !s.mayInitialise(name):
		s.err = fmt.Errorf("its weights lack %s; name a whole BERT, and one with a classifier if finetune=false", name)
	case !found:
		size := 1
		for _, length := range shape {
			size *= length
		}
		for range size {
			array.Values = append(array.Values, initial())
		}
	}
	return array.Values
}

func (s *store) random() float32 {
	return float32(s.session.Random().NormFloat64() * s.config.InitialSpread)
}

func constant(value float32) func() float32 { return func() float32 { return value } }

// current returns the parameters as they now are, under their names in transformers.
func (s *store) current() weights.Set {
	set := weights.Set{}
	for i, parameter := range s.parameters {
		values, shape, names := parameter.Values(), parameter.Shape(), s.names[i]
		shape[0] /= len(names)
		size := len(values) / len(names)
		for j, name := range names {
			set[name] = weights.Array{Shape: shape, Values: values[j*size : (j+1)*size]}
		}
	}
	return set
}
