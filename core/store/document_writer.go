package store

import (
	"database/sql"
	"strconv"
	"strings"

	"tidings/core/corpus"
)

// documentWriter stores the texts that a corpus lacks, many to a statement,
// since a statement costs more than a short row.
type documentWriter struct {
	im       *Import
	corpusID int64
	ids      map[corpus.Digest]int32
	lastID   int32
	pending  []any
	full     *sql.Stmt // inserts documentsPerInsert rows; closed with the transaction
}

const documentColumns, documentsPerInsert = 15, 32

func insertDocuments(rows int) string {
	row := ",(?" + strings.Repeat(",?", documentColumns-1) + ")"
	// OR FAIL spares SQLite a journal for each statement; the transaction is undone as a whole anyway.
	return "INSERT OR FAIL INTO documents VALUES " + strings.Repeat(row, rows)[1:]
}

func (im *Import) newDocumentWriter(corpusID int64) (w *documentWriter, err error) {
	w = &documentWriter{im: im, corpusID: corpusID, ids: map[corpus.Digest]int32{}}
	if w.full, err = im.tx.PrepareContext(im.ctx, insertDocuments(documentsPerInsert)); err != nil {
		return nil, err
	}
	if err := im.tx.QueryRowContext(im.ctx, "SELECT coalesce(max(id), 0) FROM documents").Scan(&w.lastID); err != nil {
		return nil, err
	}
	return w, each(im.ctx, im.tx, func(rows *sql.Rows) error {
		var id int32
		var identity sql.RawBytes
		if err := rows.Scan(&id, &identity); err != nil {
			return err
		}
		w.ids[corpus.Digest(identity)] = id
		return nil
	}, "SELECT id, identity FROM documents WHERE corpus_id = ?", corpusID)
}

// add returns the id of a text, storing it if it is new.
func (w *documentWriter) add(t corpus.Text) (id int32, err error) {
	content, report := corpus.DigestOf(t.Title, t.Body), t.Report
	identity := corpus.DigestOf(string(content[:]), strconv.FormatInt(t.Published.Unix(), 10), strconv.FormatInt(t.Received.Unix(), 10),
		t.Source, report.Broker, strconv.Itoa(report.FiscalYear), corpus.Spell(report.Forecast), corpus.Spell(report.Revision))
	if id, exists := w.ids[identity]; exists {
		return id, nil
	}
	w.lastID++
	w.ids[identity] = w.lastID
	w.pending = append(w.pending, int64(w.lastID), w.corpusID, w.im.id, identity[:], content[:], seconds(t.Published), t.DateOnly, seconds(t.Received),
		t.Source, report.Broker, int64(report.FiscalYear), report.Forecast, report.Revision, t.Title, t.Body)
	if len(w.pending) == documentColumns*documentsPerInsert {
		_, err = w.full.Exec(w.pending...)
		w.pending = w.pending[:0]
	}
	return w.lastID, err
}

func (w *documentWriter) finish() (err error) {
	if len(w.pending) > 0 {
		_, err = w.im.tx.ExecContext(w.im.ctx, insertDocuments(len(w.pending)/documentColumns), w.pending...)
	}
	return err
}
