package store

import (
	"fmt"
	"os"
	"path/filepath"
)

const databaseFile = "tidings.db"

// Exists reports whether dir holds a workspace.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, databaseFile))
	return err == nil
}

// Stamp changes whenever any process writes to the workspace, since every write goes to the log first. It opens nothing.
func (w *Workspace) Stamp() string {
	log, err := os.Stat(filepath.Join(w.Dir, databaseFile+"-wal"))
	if err != nil {
		return ""
	}
	return fmt.Sprint(log.ModTime().UnixNano(), "/", log.Size())
}
