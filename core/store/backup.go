package store

import (
	"archive/zip"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/klauspost/compress/flate"

	"tidings/core/notice"
	"tidings/core/whole"
)

// backupComment marks a zip file as a backup.
const backupComment = "Tidings backup"

// Backup describes a backup file.
type Backup struct {
	Path  string `json:"path"`
	Bytes int64  `json:"bytes"`
	Fits  int    `json:"fits"`
	// Damaged lists the fits that were left out.
	Damaged []string `json:"damaged"`
}

// Backup saves the workspace as it is at one moment, with its fits and those of its own files that are named, as a zip file.
// Others may go on writing. The file appears only once it has been read back, and replaces nothing but an earlier backup.
func (w *Workspace) Backup(ctx context.Context, target string, ownFiles ...string) (Backup, error) {
	target, err := filepath.Abs(target)
	if err != nil {
		return Backup{}, err
	}
	if err := w.checkBackupTarget(target); err != nil {
		return Backup{}, err
	}
	release, err := w.Use(ctx)
	if err != nil {
		return Backup{}, err
	}
	defer release()
	b := Backup{Path: target, Damaged: []string{}}
	err = whole.Write(target, func(file *os.File) (err error) {
		if err := w.read(ctx, func(q querier) error { return w.pack(ctx, q, file, ownFiles, &b) }); err != nil {
			return err
		}
		if b.Bytes, err = file.Seek(0, io.SeekCurrent); err != nil {
			return err
		}
		return readBack(ctx, file, b.Bytes)
	})
	if err != nil {
		return b, fmt.Errorf("cannot save %s: %w", target, explain(err))
	}
	return b, nil
}

func (w *Workspace) checkBackupTarget(target string) error {
	own, _ := os.Stat(w.Dir)
	for dir := target; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, _ := os.Stat(dir); os.SameFile(own, info) {
			return fmt.Errorf("%s is inside the workspace; keep a backup elsewhere, at best on another disk", target)
		}
	}
	if _, err := os.Stat(target); err != nil {
		return os.MkdirAll(filepath.Dir(target), 0o777)
	}
	earlier, err := openBackup(target)
	if err != nil {
		return fmt.Errorf("%s exists and is not a backup; choose another name", target)
	}
	return earlier.Close()
}

func (w *Workspace) pack(ctx context.Context, snapshot querier, out io.Writer, ownFiles []string, b *Backup) error {
	stop := notice.Meanwhile(ctx, "checking the database")
	err := w.verifyDatabase(ctx, snapshot)
	if stop(); err != nil {
		return err
	}
	archive := zip.NewWriter(out)
	archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, flate.BestSpeed) })
	if err := packDatabase(ctx, snapshot, archive); err != nil {
		return err
	}
	keys, err := list(ctx, snapshot, itself[string], "SELECT key FROM fits")
	if err != nil {
		return err
	}
	for _, key := range keys {
		err := w.packFit(ctx, archive, key)
		if _, damaged := errors.AsType[DamagedFitError](err); damaged {
			b.Damaged = append(b.Damaged, key)
			continue
		} else if err != nil {
			return err
		}
		b.Fits++
	}
	for _, name := range ownFiles {
		if err := w.packFile(ctx, archive, name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return errors.Join(archive.SetComment(backupComment), archive.Close())
}

// packDatabase copies a snapshot page by page, which needs no room but the backup's.
func packDatabase(ctx context.Context, snapshot querier, archive *zip.Writer) error {
	out, err := archive.CreateHeader(&zip.FileHeader{Name: databaseFile, Method: zip.Deflate, Modified: time.Now()})
	if err != nil {
		return err
	}
	var pages int
	if err := snapshot.QueryRowContext(ctx, "PRAGMA page_count").Scan(&pages); err != nil {
		return err
	}
	done := notice.Count(ctx, "saving the database", pages)
	var page sql.RawBytes
	return each(ctx, snapshot, func(rows *sql.Rows) error {
		defer done(1)
		if err := rows.Scan(&page); err != nil {
			return err
		}
		_, err := out.Write(page)
		return err
	}, "SELECT data FROM sqlite_dbpage ORDER BY pgno")
}

func (w *Workspace) packFit(ctx context.Context, archive *zip.Writer, key string) error {
	names, err := filesIn(w.ArtifactDir(key))
	if errors.Is(err, fs.ErrNotExist) || !filepath.IsLocal(key) {
		return DamagedFitError(w.ArtifactDir(key))
	}
	if err == nil {
		err = w.CheckFit(ctx, key)
	}
	if err == nil {
		_, err = archive.Create(path.Join(artifactsFolder, key) + "/") // a fit may have no file
	}
	for i := 0; i < len(names) && err == nil; i++ {
		err = w.packFile(ctx, archive, path.Join(artifactsFolder, key, names[i]))
	}
	return err
}

// packFile does not compress, since weights barely shrink.
func (w *Workspace) packFile(ctx context.Context, archive *zip.Writer, name string) error {
	file, err := os.Open(w.path(name))
	if err != nil {
		return err
	}
	defer file.Close()
	out, err := archive.CreateHeader(&zip.FileHeader{Name: name, Modified: time.Now()})
	if err != nil {
		return err
	}
	return copyUntil(ctx, out, file, func(int) {})
}

// readBack has every file of an archive meet its checksum.
func readBack(ctx context.Context, file io.ReaderAt, size int64) error {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return err
	}
	done := startUnpacking(ctx, archive, "reading the backup back")
	for i := 0; err == nil && i < len(archive.File); i++ {
		err = unpackTo(ctx, io.Discard, archive.File[i], done)
	}
	return err
}

// startUnpacking gives an archive the faster decompressor, and counts its bytes as progress.
func startUnpacking(ctx context.Context, archive *zip.Reader, work string) (done func(bytes int)) {
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
	total := 0
	for _, entry := range archive.File {
		total += int(entry.UncompressedSize64)
	}
	return notice.Count(ctx, work, total)
}

func unpackTo(ctx context.Context, out io.Writer, entry *zip.File, done func(bytes int)) error {
	in, err := entry.Open()
	if err != nil {
		return err
	}
	defer in.Close()
	return copyUntil(ctx, out, in, done)
}

// copyUntil is io.Copy for as long as ctx lasts.
func copyUntil(ctx context.Context, out io.Writer, in io.Reader, done func(bytes int)) error {
	const step = 16 << 20
	for ctx.Err() == nil {
		copied, err := io.CopyN(out, in, step)
		if done(int(copied)); err == io.EOF { //nolint:errorlint // CopyN returns it bare
			return nil
		} else if err != nil {
			return err
		}
	}
	return ctx.Err()
}
