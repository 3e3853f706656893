// Package layers has the parts of networks that several plugins share, and keeps their weights.
package layers

import (
	"fmt"
	"math"
	"slices"

	"tidings/plugins/internal/hub/weights"
	"tidings/plugins/internal/torch"
)

// EmbeddingName names the table of word vectors among a model's weights.
const EmbeddingName = "embedding.weight"

// Store moves weights between a model and a network's parameters.
type Store struct {
	Session *torch.Session
	Stored  weights.Set
	Fresh   bool // a weight that is not stored may start at random

	Parameters []torch.Parameter
	Names      []string
	Err        error // about a weight that was missing or misshapen
}

// Embedding is the stored table of word vectors.
func (s *Store) Embedding(words, width int, learned bool) torch.Tensor {
	if learned {
		return s.Parameter(EmbeddingName, false, nil, words, width)
	}
	return s.constant(EmbeddingName, nil, words, width)
}

// Dense is a linear layer.
type Dense struct{ weight, bias torch.Tensor }

// Apply maps the last dimension of x.
func (d Dense) Apply(x torch.Tensor) torch.Tensor { return x.Linear(d.weight, d.bias) }

// Dense is the layer of that name.
func (s *Store) Dense(name string, inputs, outputs int) Dense {
	return Dense{
		weight: s.Parameter(name+".weight", true, s.Uniform(inputs), outputs, inputs),
		bias:   s.Parameter(name+".bias", false, s.Uniform(inputs), outputs),
	}
}

// Uniform is PyTorch's initialisation of a layer with so many inputs.
func (s *Store) Uniform(inputs int) func() float32 {
	return func() float32 { return float32((2*s.Session.Random().Float64() - 1) / math.Sqrt(float64(inputs))) }
}

// Parameter is a learned tensor. initial draws each of its values if it is not stored.
func (s *Store) Parameter(name string, decays bool, initial func() float32, shape ...int) torch.Tensor {
	tensor := s.constant(name, initial, shape...).Learned()
	s.Parameters, s.Names = append(s.Parameters, torch.Parameter{Tensor: tensor, Decays: decays}), append(s.Names, name)
	return tensor
}

func (s *Store) constant(name string, initial func() float32, shape ...int) torch.Tensor {
	array, found := s.Stored[name]
	if !found && s.Fresh && initial != nil {
		size := 1
		for _, length := range shape {
			size *= length
		}
		for array.Shape = shape; len(array.Values) < size; {
			array.Values = append(array.Values, initial())
		}
	}
	if !slices.Equal(array.Shape, shape) {
		s.Err = Damaged(fmt.Errorf("it has no %s of the shape %v", name, shape))
		return s.Session.Zeros()
	}
	return s.Session.Floats(array.Values, shape...)
}

// Update writes the parameters, as they now are, back into the model's weights.
func (s *Store) Update() {
	for i, parameter := range s.Parameters {
		s.Stored[s.Names[i]] = weights.Array{Shape: parameter.Shape(), Values: parameter.Values()}
	}
}
