package service

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"tidings/core/store"
)

// HomeDir returns the folder that holds the default workspace and the demo.
func HomeDir() string {
	home, _ := os.UserHomeDir() // without one, the path is relative
	return filepath.Join(home, "Tidings")
}

// CheckWorkspace refuses a folder in which Open would create a workspace.
func CheckWorkspace(dir string) error {
	if store.Exists(dir) {
		return nil
	}
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the folder %s is missing; it may have been moved, or be on a drive that is not connected", dir)
	} else if err != nil {
		return err
	}
	return fmt.Errorf("%s is not a workspace; choose a folder that holds tidings.db, or create a new workspace", dir)
}

// CheckVacant refuses a folder for a new workspace unless it is absent or empty.
func CheckVacant(dir string) error {
	entries, err := os.ReadDir(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case store.Exists(dir):
		return fmt.Errorf("%s is a workspace already; open it, or choose another name", dir)
	case len(entries) > 0:
		return fmt.Errorf("%s holds other files; choose another name", dir)
	}
	return err
}

// Dir returns the workspace's folder.
func (s *Service) Dir() string { return s.workspace.Dir }
