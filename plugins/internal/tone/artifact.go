package tone

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"tidings/plugins/internal/bounded"
	"tidings/plugins/internal/segment"
	"tidings/plugins/internal/terms"
	"tidings/plugins/internal/validation"
)

const artifactFile = "model.json"

// artifact is all that scoring needs. It holds the user's dictionary, whose file may later change.
type artifact[M Model] struct {
	Dictionary  []segment.Entry        `json:"dictionary"`
	Vocabulary  []string               `json:"vocabulary"`
	Weighting   terms.Weighting        `json:"weighting"`
	Model       *M                     `json:"model"` // nil if the fit found nothing
	Calibration validation.Calibration `json:"calibration"`
}

func (a artifact[M]) save(folder string) error {
	content, err := json.Marshal(a)
	if err != nil {
		return fmt.Errorf("saving the model: %w", err)
	}
	return os.WriteFile(filepath.Join(folder, artifactFile), content, 0o644)
}

func load[M Model](folder string) (a artifact[M], err error) {
	path := filepath.Join(folder, artifactFile)
	content, err := bounded.ReadArtifact(folder, artifactFile)
	if err != nil {
		return a, fmt.Errorf("%w; delete its folder and repeat the run", err)
	}
	if json.Unmarshal(content, &a) != nil || len(a.Vocabulary) == 0 || a.Model != nil && !(*a.Model).Covers(len(a.Vocabulary)) || !a.Calibration.IsWhole() {
		return a, fmt.Errorf("%s is damaged; delete its folder and repeat the run", path)
	}
	return a, nil
}
