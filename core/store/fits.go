package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"tidings/core/corpus"
)

// ArtifactDir returns the folder of a fit's files.
func (w *Workspace) ArtifactDir(key string) string { return filepath.Join(w.Dir, "artifacts", key) }

// Fit reads the record of a finished fit into record, and reports whether there is one.
func (w *Workspace) Fit(ctx context.Context, key string, record any) (bool, error) {
	err := w.db.QueryRowContext(ctx, "SELECT record FROM fits WHERE key = ?", key).Scan(asJSON{record})
	if err == nil {
		_, err = os.Stat(w.ArtifactDir(key))
	}
	if errors.Is(err, sql.ErrNoRows) || errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// SaveFit gives fit an empty folder, and keeps it with the returned record
// only if fit succeeds.
func (w *Workspace) SaveFit(ctx context.Context, key string, fit func(dir string) (record any, err error)) error {
	artifacts := filepath.Dir(w.ArtifactDir(key))
	if err := os.MkdirAll(artifacts, 0o700); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(artifacts, "staging-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	record, err := fit(staging)
	if err != nil {
		return err
	}
	if err := syncFiles(staging); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx) // a finished fit is worth keeping
	return w.write(ctx, func(tx *sql.Tx) error {
		// A folder under this key is complete, since it got there by a rename.
		if err := os.Rename(staging, w.ArtifactDir(key)); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		_, err := tx.ExecContext(ctx, "INSERT OR IGNORE INTO fits VALUES (?, ?)", key, asJSON{record})
		return err
	})
}

// syncFiles flushes a folder's files, so that a power cut cannot leave a recorded fit without them.
func syncFiles(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		return errors.Join(file.Sync(), file.Close())
	})
}

// Scores returns what a scorer has said of each sample; NaN is an abstention.
// Where two processes scored the same sample, the first score stands.
func (w *Workspace) Scores(ctx context.Context, scorer string) (map[corpus.Digest]float64, error) {
	scores := map[corpus.Digest]float64{}
	return scores, each(ctx, w.db, func(rows *sql.Rows) error {
		var samples sql.RawBytes
		var values packed[float64]
		if err := rows.Scan(&samples, &values); err != nil {
			return err
		}
		const size = len(corpus.Digest{})
		if len(samples) != size*len(values) {
			return errors.New("the workspace is damaged: a batch of scores is cut short")
		}
		for i, value := range values {
			scores[corpus.Digest(samples[size*i:])] = value
		}
		return nil
	}, "SELECT samples, scores FROM scores WHERE scorer = ? ORDER BY id DESC", scorer)
}

// SaveScores adds a batch of scores.
func (w *Workspace) SaveScores(ctx context.Context, scorer string, samples []corpus.Digest, scores []float64) error {
	var digests []byte
	for _, sample := range samples {
		digests = append(digests, sample[:]...)
	}
	_, err := w.db.ExecContext(context.WithoutCancel(ctx), "INSERT INTO scores VALUES (NULL, ?, ?, ?)", scorer, digests, packed[float64](scores))
	return err
}
