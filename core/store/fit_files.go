package store

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"tidings/core/whole"
)

// fitFile is one file of a fit, as it was made.
type fitFile struct {
	path     string
	size     int64
	checksum uint32
}

func measure(dir, path string) (fitFile, error) {
	file, err := os.Open(filepath.Join(dir, filepath.FromSlash(path)))
	if err != nil {
		return fitFile{}, err
	}
	defer file.Close()
	hash := crc32.NewIEEE()
	size, err := io.Copy(hash, file)
	return fitFile{path, size, hash.Sum32()}, err
}

// filesIn lists the files under a folder, by their paths within it. A link to a file counts as that file.
func filesIn(dir string) (paths []string, err error) {
	folder := os.DirFS(dir)
	err = fs.WalkDir(folder, ".", func(path string, _ fs.DirEntry, err error) error {
		if info, unreadable := fs.Stat(folder, path); unreadable == nil && info.Mode().IsRegular() {
			paths = append(paths, path)
		}
		return err
	})
	return paths, err
}

// sealFiles flushes a folder to the disk, and describes its files.
func sealFiles(dir string) ([]fitFile, error) {
	if err := syncTree(dir); err != nil {
		return nil, err
	}
	paths, err := filesIn(dir)
	files := make([]fitFile, len(paths))
	for i := 0; i < len(paths) && err == nil; i++ {
		files[i], err = measure(dir, paths[i])
	}
	return files, err
}

func syncTree(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			return whole.SyncDir(path)
		}
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		file, err := os.OpenFile(path, os.O_RDWR, 0) // Windows flushes no other
		if errors.Is(err, fs.ErrPermission) {
			file, err = os.Open(path)
		}
		if err != nil {
			return err
		}
		return errors.Join(file.Sync(), file.Close())
	})
}

// DamagedFitError holds the path of a fit's file that is missing, or no longer as it was made.
type DamagedFitError string

func (e DamagedFitError) Error() string {
	return fmt.Sprintf("the model's file %s is damaged or missing; repeat the run that made it, which fits it again", string(e))
}

// CheckFit compares a fit's files with what they were, and returns a DamagedFitError if they differ.
// It reads them once for as long as their sizes and times stay the same.
func (w *Workspace) CheckFit(ctx context.Context, key string) error {
	files, err := list(ctx, w.db, func(f *fitFile) []any { return []any{&f.path, &f.size, &f.checksum} }, "SELECT path, size, crc32 FROM fit_files WHERE fit = ?", key)
	if err != nil {
		return err
	}
	dir, stamp := w.ArtifactDir(key), ""
	for _, made := range files {
		// A workspace may come from someone else, whose names must not lead out of it.
		info, err := os.Stat(filepath.Join(dir, made.path))
		if errors.Is(err, fs.ErrPermission) {
			return err
		} else if err != nil || !filepath.IsLocal(key) || !filepath.IsLocal(made.path) || !info.Mode().IsRegular() {
			return DamagedFitError(filepath.Join(dir, made.path))
		}
		stamp += fmt.Sprintln(made, info.Size(), info.ModTime().UnixNano())
	}
	if passed, _ := w.sound.Load(key); passed == stamp {
		return nil
	}
	for _, made := range files {
		if now, err := measure(dir, made.path); errors.Is(err, fs.ErrPermission) {
			return err
		} else if err != nil || now != made {
			return DamagedFitError(filepath.Join(dir, made.path))
		}
	}
	w.sound.Store(key, stamp)
	return nil
}
