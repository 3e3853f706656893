package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
	files, stamp, err := w.stampFit(ctx, key)
	if passed, _ := w.sound.Load(key); err != nil || passed == stamp {
		return err
	}
	dir := w.ArtifactDir(key)
	for _, made := range files {
		if now, err := measure(dir, made.path); errors.Is(err, fs.ErrPermission) {
			return err
		} else if err != nil || now != made {
			_, _ = w.exec(ctx, "DELETE FROM fit_passes WHERE fit = ?", key) // so that the next run sees the damage too
			return DamagedFitError(filepath.Join(dir, made.path))
		}
	}
	w.sound.Store(key, stamp)
	return nil
}

// GlanceAtFit is CheckFit for a fit that may not have to be loaded. It also trusts an earlier program's
// check, so that a daily run does not read every old model.
func (w *Workspace) GlanceAtFit(ctx context.Context, key string) error {
	_, stamp, err := w.stampFit(ctx, key)
	var passed bool
	if err == nil {
		err = w.db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM fit_passes WHERE fit = ? AND stamp = ?)", key, stamp).Scan(&passed)
	}
	if err != nil || passed {
		return err
	}
	if err := w.CheckFit(ctx, key); err != nil {
		return err
	}
	_ = w.write(ctx, func(tx *sql.Tx) error { return notePass(ctx, tx, key, stamp) }) // a failure only costs another reading
	return nil
}

func notePass(ctx context.Context, tx *sql.Tx, key, stamp string) error {
	_, err := tx.ExecContext(ctx, "INSERT OR REPLACE INTO fit_passes VALUES (?, ?)", key, stamp)
	return err
}

// stampFit returns a fit's files as they were made, and a stamp of their sizes and times as they are now.
func (w *Workspace) stampFit(ctx context.Context, key string) ([]fitFile, string, error) {
	files, err := list(ctx, w.db, func(f *fitFile) []any { return []any{&f.path, &f.size, &f.checksum} }, "SELECT path, size, crc32 FROM fit_files WHERE fit = ?", key)
	if err != nil {
		return nil, "", err
	}
	stamp, err := w.stampFiles(key, files)
	return files, stamp, err
}

func (w *Workspace) stampFiles(key string, files []fitFile) (string, error) {
	var lines []string
	for _, made := range files {
		// A workspace may come from someone else, whose names must not lead out of it.
		path := filepath.Join(w.ArtifactDir(key), made.path)
		info, err := os.Stat(path)
		if errors.Is(err, fs.ErrPermission) {
			return "", err
		} else if err != nil || !filepath.IsLocal(key) || !filepath.IsLocal(made.path) || !info.Mode().IsRegular() {
			return "", DamagedFitError(path)
		}
		lines = append(lines, fmt.Sprint(made, info.Size(), info.ModTime().UnixNano()))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n"), nil
}
