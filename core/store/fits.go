package store

import (
	"context"
	"database/sql"
	"errors"
	"os"

	"tidings/core/corpus"
	"tidings/core/whole"
)

const (
	artifactsFolder = "artifacts"
	cacheFolder     = "cache"
)

// ArtifactDir returns the folder of a fit's files.
func (w *Workspace) ArtifactDir(key string) string { return w.path(artifactsFolder, key) }

// Fit reads the record of a finished fit into record, and reports whether there is one with its folder. CheckFit examines its files.
func (w *Workspace) Fit(ctx context.Context, key string, record any) (bool, error) {
	err := w.db.QueryRowContext(ctx, "SELECT record FROM fits WHERE key = ?", key).Scan(asJSON{record})
	if err == nil {
		_, err = os.Stat(w.ArtifactDir(key))
	}
	if errors.Is(err, sql.ErrNoRows) || errors.Is(err, os.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// SaveFit gives fit an empty folder, and keeps it with the returned record only if fit succeeds. It replaces
// any fit of that key. The files reach the disk before the row that names them. Call HoldFit first.
func (w *Workspace) SaveFit(ctx context.Context, key string, fit func(dir string) (record any, err error)) (err error) {
	defer func() { err = explain(err) }()
	artifacts := w.path(artifactsFolder)
	if err := os.MkdirAll(artifacts, 0o700); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(artifacts, stagingPrefix+key+".")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	record, err := fit(staging)
	if err != nil {
		return err
	}
	files, err := sealFiles(staging)
	if err != nil {
		return err
	}
	ctx, done := withGrace(ctx)
	defer done()
	return w.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "DELETE FROM fits WHERE key = ?1; INSERT INTO fits VALUES (?1, ?2)", key, asJSON{record}); err != nil {
			return err
		}
		for _, f := range files {
			if _, err := tx.ExecContext(ctx, "INSERT INTO fit_files VALUES (?, ?, ?, ?)", key, f.path, f.size, f.checksum); err != nil {
				return err
			}
		}
		if err := os.RemoveAll(w.ArtifactDir(key)); err != nil { // it is damaged, or its row was never written
			return err
		}
		if err := errors.Join(os.Rename(staging, w.ArtifactDir(key)), whole.SyncDir(artifacts), whole.SyncDir(w.Dir)); err != nil {
			return err
		}
		stamp, err := w.stampFiles(key, files)
		if err != nil {
			return err
		}
		return notePass(ctx, tx, key, stamp)
	})
}

// Scores returns what a scorer has said of each sample; NaN is an abstention.
// Where two processes scored the same sample, the first score stands.
func (w *Workspace) Scores(ctx context.Context, scorer string) (map[corpus.Digest]float64, error) {
	var count int
	if err := w.db.QueryRowContext(ctx, "SELECT coalesce(sum(length(scores)), 0) / 8 FROM scores WHERE scorer = ?", scorer).Scan(&count); err != nil {
		return nil, err
	}
	scores := make(map[corpus.Digest]float64, count)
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
	ctx, done := withGrace(ctx)
	defer done()
	_, err := w.exec(ctx, "INSERT INTO scores VALUES (NULL, ?, ?, ?)", scorer, digests, packed[float64](scores))
	return err
}
