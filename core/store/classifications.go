package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"

	"tidings/core/corpus"
)

// MaxClasses is the most classes that a Prediction has room for.
const MaxClasses = 5

// Prediction is what a classifier said of one document. Classes count from 0, most negative first.
type Prediction struct {
	Document int64
	Wording  corpus.Digest // shared by its copies
	Side     int8          // of the split
	Imported int8          // the class of its imported label, or -1
	// Predicted is the commonest training class where the model Abstained.
	Predicted int8
	Abstained bool
	// Affinities rise with the belief in each class.
	Affinities [MaxClasses]float64
}

// SaveClassification stores the test of a classifier as the one of that name, all or nothing.
func (w *Workspace) SaveClassification(ctx context.Context, name string, record any, predictions []Prediction) error {
	const perBatch = 1 << 16
	return w.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, "DELETE FROM predictions WHERE classification_id IN (SELECT id FROM classifications WHERE name = ?)", name)
		if err != nil {
			return err
		}
		id, err := insert(ctx, tx, "INSERT INTO classifications VALUES (NULL, ?, ?)", name, asJSON{record})
		for number, batch := range slices.Collect(slices.Chunk(predictions, perBatch)) {
			if err == nil {
				_, err = tx.ExecContext(ctx, "INSERT INTO predictions VALUES (?, ?, ?)", id, number, packed[Prediction](batch))
			}
		}
		return err
	})
}

// ClassificationRecords returns the record of every test of a classifier, oldest first.
func (w *Workspace) ClassificationRecords(ctx context.Context) ([]json.RawMessage, error) {
	return list(ctx, w.db, func(record *json.RawMessage) []any { return []any{asJSON{record}} }, "SELECT record FROM classifications ORDER BY id")
}

// Classification reads the latest record of a name into record, and returns its predictions.
func (w *Workspace) Classification(ctx context.Context, name string, record any) (predictions []Prediction, err error) {
	err = w.read(ctx, func(q querier) error {
		var id int64
		err := q.QueryRowContext(ctx, "SELECT id, record FROM classifications WHERE name = ? ORDER BY id DESC LIMIT 1", name).Scan(&id, asJSON{record})
		if errors.Is(err, sql.ErrNoRows) {
			return notFound(ctx, q, "classifier", name, "(SELECT DISTINCT name FROM classifications)", "make one with tidings classify")
		} else if err != nil {
			return err
		}
		batches, err := list(ctx, q, itself[packed[Prediction]], "SELECT predictions FROM predictions WHERE classification_id = ? ORDER BY batch", id)
		predictions = slices.Concat(batches...)
		return err
	})
	return predictions, err
}

// Wordings loads the title, body and source of documents, by id.
func (w *Workspace) Wordings(ctx context.Context, ids []int64) (map[int64]corpus.Text, error) {
	texts := make(map[int64]corpus.Text, len(ids))
	return texts, each(ctx, w.db, func(rows *sql.Rows) error {
		var id int64
		var t corpus.Text
		err := rows.Scan(&id, &t.Title, &t.Body, &t.Source)
		texts[id] = t
		return err
	}, "SELECT id, title, body, source FROM documents WHERE id IN (SELECT value FROM json_each(?))", asJSON{ids})
}
