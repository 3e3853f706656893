package store

import (
	"context"
	"database/sql"
	"time"
)

// Correction is a label that the user gave a text. It may rest on all that had happened by Made,
// so Mentions, from which runs learn, never holds it.
type Correction struct {
	Document int64
	Label    string // empty withdraws the earlier one
	Polarity float64
	Made     time.Time
}

// CorrectedText is a correction with the words of its document.
type CorrectedText struct {
	Correction
	Title, Body string
}

// Correct adds a version of a document's label.
func (w *Workspace) Correct(ctx context.Context, c Correction) error {
	_, err := w.exec(ctx, "INSERT INTO corrections VALUES (NULL, ?, ?, ?, ?)", c.Document, c.Label, c.Polarity, c.Made.Unix())
	return err
}

// Corrections returns every correction ever made in a corpus, oldest first.
func (w *Workspace) Corrections(ctx context.Context, corpus string) (history []CorrectedText, err error) {
	err = each(ctx, w.db, func(rows *sql.Rows) error {
		var c CorrectedText
		var made sql.NullInt64
		err := rows.Scan(&c.Document, &c.Label, &c.Polarity, &made, &c.Title, &c.Body)
		c.Made = instant(made)
		history = append(history, c)
		return err
	}, `SELECT document_id, label, polarity, made_at, title, body FROM corrections c CROSS JOIN documents d ON d.id = document_id
		WHERE corpus_id = (SELECT id FROM corpora WHERE name = ?) ORDER BY c.id`, corpus)
	return history, err
}
