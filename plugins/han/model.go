package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tidings/plugins/internal/hub/weights"
	"tidings/plugins/internal/wordvec"
	"tidings/plugins/sdk"
)

const architectureFile = "han.json"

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
		weights.Set{embeddingName: {Shape: []int{len(vectors.Words), vectors.Width}, Values: vectors.Values}},
	}
}

func (m model) save(folder string) error {
	encoded, err := json.Marshal(m.architecture)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(folder, architectureFile), encoded, 0o644),
		m.weights.Write(filepath.Join(folder, weights.SafetensorsFile)))
}

func loadModel(folder string) (m model, err error) {
	encoded, err := os.ReadFile(filepath.Join(folder, architectureFile))
	if err == nil {
		err = json.Unmarshal(encoded, &m.architecture)
	}
	if err == nil {
		m.weights, err = weights.Read(filepath.Join(folder, weights.SafetensorsFile))
	}
	if err != nil {
		return m, damaged(err)
	}
	return m, nil
}

func damaged(cause error) error { return fmt.Errorf("the stored model is damaged: %w", cause) }
