package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"tidings/plugins/internal/bounded"
	"tidings/plugins/sdk"
)

const modelFile = "model.json"

// model is all that scoring needs.
type model struct {
	Encoder encoder     `json:"encoder"`
	Classes []sdk.Class `json:"classes"`
	// Coefficients have a row for each n-gram, then the intercept's, and a column for each class.
	Coefficients []float64 `json:"coefficients"`
}

// polarity weighs a value for each class by that class's own value.
func (m model) polarity(byClass []float64) float64 {
	var sum float64
	for k, class := range m.Classes {
		sum += byClass[k] * class.Value
	}
	return sum
}

func (m model) save(folder string) error {
	content, err := json.Marshal(m)
	if err != nil {
		return fmt.Errorf("saving the model: %w", err)
	}
	return os.WriteFile(filepath.Join(folder, modelFile), content, 0o644)
}

func loadModel(folder string) (model, error) {
	var m model
	path := filepath.Join(folder, modelFile)
	content, err := bounded.ReadArtifact(folder, modelFile)
	if err != nil {
		return m, fmt.Errorf("%w; delete its folder and repeat the run", err)
	}
	err = json.Unmarshal(content, &m)
	ngrams := len(m.Encoder.Ngrams)
	if err != nil || len(m.Classes) < 2 || len(m.Encoder.IDF) != ngrams || len(m.Coefficients) != (ngrams+1)*len(m.Classes) {
		return m, fmt.Errorf("%s is damaged; delete its folder and repeat the run", path)
	}
	return m, nil
}
