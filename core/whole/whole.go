// Package whole writes files that appear complete or not at all, whenever the program dies or the power fails.
package whole

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// WriteFile replaces the file at path with content.
func WriteFile(path string, content []byte) error {
	return Write(path, func(file *os.File) error {
		_, err := file.Write(content)
		return err
	})
}

// Write replaces the file at path with what fill writes, unless that fails. A file that was there passes on its permissions.
// On Linux the new file has no name until it is complete, so a killed program leaves nothing behind.
func Write(path string, fill func(*os.File) error) error {
	spare := filepath.Join(filepath.Dir(path), ".tidings-"+rand.Text())
	file, err := createUnnamed(path)
	unnamed := err == nil
	if !unnamed {
		if file, err = os.OpenFile(spare, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
			return errors.Unwrap(err) // the spare name would only confuse
		}
	}
	defer os.Remove(spare)
	defer file.Close()
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err := fill(file); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	if !unnamed {
		err = file.Close()
	} else if err = link(file, path); errors.Is(err, fs.ErrExist) { // only a rename replaces
		err = link(file, spare)
	} else if err == nil {
		return SyncDir(filepath.Dir(path))
	}
	if err != nil {
		return err
	}
	if err := os.Rename(spare, path); err != nil {
		return errors.Unwrap(err)
	}
	return SyncDir(filepath.Dir(path))
}

// SyncDir makes the names in a folder outlast a power cut.
func SyncDir(path string) error {
	if runtime.GOOS == "windows" { // it cannot flush a folder
		return nil
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	_ = dir.Sync() // nor can some network file systems
	return dir.Close()
}
