package layers

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tidings/plugins/internal/bounded"
	"tidings/plugins/internal/hub/weights"
)

// Save writes a model into a folder: its architecture as the JSON file of that name, and its weights.
func Save(folder, name string, architecture any, stored weights.Set) error {
	encoded, err := json.Marshal(architecture)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(folder, name), encoded, 0o644),
		stored.Write(filepath.Join(folder, weights.SafetensorsFile)))
}

// Load reads what Save wrote.
func Load(folder, name string, architecture any) (stored weights.Set, err error) {
	encoded, err := bounded.ReadArtifact(folder, name)
	if err == nil {
		err = json.Unmarshal(encoded, architecture)
	}
	if err == nil {
		stored, err = weights.Read(filepath.Join(folder, weights.SafetensorsFile))
	}
	if err != nil {
		return nil, Damaged(err)
	}
	return stored, nil
}

// Damaged says that a stored model cannot be used.
func Damaged(cause error) error { return fmt.Errorf("the stored model is damaged: %w", cause) }
