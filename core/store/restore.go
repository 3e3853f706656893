package store

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"tidings/core/notice"
	"tidings/core/whole"
)

func openBackup(path string) (*zip.ReadCloser, error) {
	archive, err := zip.OpenReader(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil, err
	}
	if err == nil {
		if _, err := fs.Stat(archive, databaseFile); err == nil && archive.Comment == backupComment {
			return archive, nil
		}
		_ = archive.Close()
	}
	return nil, fmt.Errorf("%s is not a Tidings backup, or is cut short; choose a file that tidings backup made", path)
}

// Restore makes a workspace of a backup, in a folder that is absent or empty. It appears only once it has been verified.
func Restore(ctx context.Context, backup, dir string) error {
	archive, err := openBackup(backup)
	if err != nil {
		return err
	}
	defer archive.Close()
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	if err := restore(ctx, &archive.Reader, dir); err != nil {
		return fmt.Errorf("cannot restore %s: %w", backup, explain(err))
	}
	return nil
}

func restore(ctx context.Context, archive *zip.Reader, dir string) error {
	// The name is fixed, so that repeating a killed restore clears away what it left.
	scratch := filepath.Join(filepath.Dir(dir), "."+filepath.Base(dir)+".restoring")
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(scratch, useLock))
	if locked, err := lock.TryLock(); err != nil {
		return err
	} else if !locked {
		return errors.New("another restore is making that folder; wait for it")
	}
	defer os.RemoveAll(scratch)
	defer lock.Close()
	staging := filepath.Join(scratch, "workspace")
	if err := os.RemoveAll(staging); err != nil {
		return err
	}
	done := startUnpacking(ctx, archive, "unpacking the backup")
	for _, entry := range archive.File {
		if err := unpack(ctx, entry, staging, done); err != nil {
			return err
		}
	}
	defer notice.Meanwhile(ctx, "checking the database")()
	if err := verifyRestored(ctx, staging); err != nil {
		return err
	}
	if err := syncTree(staging); err != nil {
		return err
	}
	if info, err := os.Lstat(dir); err == nil && info.IsDir() {
		_ = os.Remove(dir) // only if it is empty; otherwise the rename fails
	}
	if err := os.Rename(staging, dir); err != nil {
		return err
	}
	return whole.SyncDir(filepath.Dir(dir))
}

func unpack(ctx context.Context, entry *zip.File, dir string, done func(bytes int)) error {
	damaged := fmt.Errorf("its file %s is damaged; use another backup", entry.Name)
	if !filepath.IsLocal(entry.Name) {
		return damaged
	}
	path := filepath.Join(dir, entry.Name)
	if entry.FileInfo().IsDir() {
		return os.MkdirAll(path, 0o700)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	err = errors.Join(unpackTo(ctx, file, entry, done), file.Close())
	if _, ofTheDisk := errors.AsType[*fs.PathError](err); err != nil && !ofTheDisk && ctx.Err() == nil {
		return damaged
	}
	return err
}

// verifyRestored forgets the fits that the backup left out, and checks the rest.
func verifyRestored(ctx context.Context, dir string) error {
	w := &Workspace{Dir: dir}
	if err := w.open(ctx); err != nil {
		return err
	}
	entries, _ := os.ReadDir(w.path(artifactsFolder)) // there may be no fit
	keys := []string{}
	for _, entry := range entries {
		keys = append(keys, entry.Name())
	}
	_, err := w.exec(ctx, "DELETE FROM fits WHERE key NOT IN (SELECT value FROM json_each(?))", asJSON{keys})
	if err == nil {
		err = w.Verify(ctx)
	}
	return errors.Join(err, w.Close())
}
