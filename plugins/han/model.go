package main

import (
	"fmt"

	"tidings/plugins/internal/hub/weights"
	"tidings/plugins/internal/layers"
	"tidings/plugins/internal/wordvec"
	"tidings/plugins/sdk"
)

const (
	architectureFile = "han.json"
	mostDays         = 366
)

// model is a fit's artifact.
type model struct {
	architecture
	weights weights.Set
}

// architecture is all of a model but its weights. Its Width is never 0.
type architecture struct {
	params  `json:"params"`
	Classes []sdk.Class `json:"classes"`
	Words   []string    `json:"words"`
	// Centre is the mean of P(up) - P(down) over the validation samples. A weak model's
	// offset outweighs its opinions, and would put every stock on one side of a long-short.
	Centre float64 `json:"centre"`
}

// newModel returns a model that has no weights yet but its word vectors.
func newModel(p params, classes []sdk.Class, vectors wordvec.Vectors) model {
	p.Width = vectors.Width
	return model{
		architecture{params: p, Classes: classes, Words: vectors.Words},
		weights.Set{layers.EmbeddingName: {Shape: []int{len(vectors.Words), vectors.Width}, Values: vectors.Values}},
	}
}

func (m model) save(folder string) error {
	return layers.Save(folder, architectureFile, m.architecture, m.weights)
}

func loadModel(folder string) (m model, err error) {
	m.weights, err = layers.Load(folder, architectureFile, &m.architecture)
	if err == nil && (m.Days < 1 || m.Days > mostDays || m.MaxWords < 1) { // the weights bear out the other sizes
		err = layers.Damaged(fmt.Errorf("it reads %d days and %d words", m.Days, m.MaxWords))
	}
	return m, err
}
