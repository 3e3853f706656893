package boost

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tidings/plugins/internal/bounded"
	"tidings/plugins/internal/validation"
	"tidings/plugins/internal/xgb"
)

const featuresFile, treesFile = "model.json", "xgboost.json"

// artifact is all that scoring needs, so that a user's files may change afterwards.
type artifact[F Features] struct {
	Features F `json:"features"`
	// Centre is the margin that the trees start from. Scores leave it out, or folds with different
	// average targets would rank stocks by the age of their reports.
	Centre      float64                `json:"centre"`
	Calibration validation.Calibration `json:"calibration"`
	trees       xgb.Model
}

func (a artifact[F]) save(folder string) error {
	content, err := json.Marshal(a)
	if err != nil {
		return fmt.Errorf("saving the model: %w", err)
	}
	return errors.Join(os.WriteFile(filepath.Join(folder, featuresFile), content, 0o644), os.WriteFile(filepath.Join(folder, treesFile), a.trees, 0o644))
}

func load[F Features](folder string) (a artifact[F], err error) {
	content, err := bounded.ReadArtifact(folder, featuresFile)
	if err == nil {
		a.trees, err = bounded.ReadArtifact(folder, treesFile)
	}
	if err != nil || json.Unmarshal(content, &a) != nil || len(a.Features.Names()) == 0 || !a.Calibration.IsWhole() || !a.trees.IsSound(len(a.Features.Names())) {
		return a, fmt.Errorf("the model in %s is damaged; delete that folder and repeat the run", folder)
	}
	return a, nil
}
