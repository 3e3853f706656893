// Package bounded reads the files that users and workspaces bring, up to sizes well above real use.
package bounded

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// The most bytes in each kind of file.
const (
	Weights    = 4 << 30 // BERT-large has 1.3 GB
	Model      = 1 << 30 // any other file of an artifact or of the cache
	Vocabulary = 64 << 20
	Settings   = 4 << 20
	WordList   = 16 << 20
)

// Open opens a regular file of at most so many bytes, and returns its size. A pipe or a device might never end.
func Open(path string, most int64) (*os.File, int64, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, 0, err
	case !info.Mode().IsRegular():
		return nil, 0, fmt.Errorf("%s is not an ordinary file", path)
	case info.Size() > most:
		return nil, 0, fmt.Errorf("%s is over the limit of %d MiB", path, most>>20)
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}

// ReadFile returns the contents of a file that Open accepts.
func ReadFile(path string, most int64) ([]byte, error) {
	file, size, err := Open(path, most)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := make([]byte, size)
	_, err = io.ReadFull(file, content)
	return content, err
}

// ReadArtifact returns a file of a fit's folder.
func ReadArtifact(folder, name string) ([]byte, error) {
	if err := RequireNoLinks(folder); err != nil {
		return nil, err
	}
	return ReadFile(filepath.Join(folder, name), Model)
}

// RequireNoLinks refuses a fit's folder that leads elsewhere. No fit makes a link, and a workspace may be someone else's.
func RequireNoLinks(folder string) error {
	return filepath.WalkDir(filepath.Clean(folder), func(path string, entry os.DirEntry, err error) error {
		if err == nil && entry.Type()&os.ModeSymlink != 0 {
			return fmt.Errorf("%s is a link, which a stored model may not hold", path)
		}
		return err
	})
}
