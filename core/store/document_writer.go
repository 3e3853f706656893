package store

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"tidings/core/corpus"
)

// documentWriter stores the texts that a corpus lacks, many to a statement,
// since a statement costs more than a short row.
type documentWriter struct {
	identities
	// lastStored is the highest id from before the import.
	lastStored, lastID int32
	// pending holds the values of the next rows, and spare those that are being stored.
	pending, spare []any
	pendingBytes   int
	full           *sql.Stmt // inserts documentsPerInsert rows; closed with the transaction
}

const documentValues, documentsPerInsert = 12, 32

func (w *documentWriter) insertion(rows int) string {
	// SQLite gives each row the next id, which spares it a search.
	row := fmt.Sprintf(",(NULL,%d,%d%s)", w.corpusID, w.im.id, strings.Repeat(",?", documentValues))
	// OR FAIL spares SQLite a journal for each statement; the transaction is undone as a whole anyway.
	return "INSERT OR FAIL INTO documents VALUES " + strings.Repeat(row, rows)[1:]
}

func (im *Import) newDocumentWriter(corpusID int64) (w *documentWriter, err error) {
	w = &documentWriter{}
	if w.identities, err = im.openIdentities(corpusID); err != nil {
		return nil, err
	}
	if w.full, err = im.tx.PrepareContext(im.ctx, w.insertion(documentsPerInsert)); err != nil {
		return nil, err
	}
	err = im.tx.QueryRowContext(im.ctx, "SELECT coalesce(max(id), 0) FROM documents").Scan(&w.lastStored)
	w.lastID = w.lastStored
	return w, err
}

// add returns the id of a text, storing it if it is new.
func (w *documentWriter) add(t *corpus.Text) (int32, error) {
	day, err := w.on(t.Published)
	if err != nil {
		return 0, err
	}
	content, report := corpus.DigestOf(t.Title, t.Body), t.Report
	identity := identityOf(t, content)
	if id, exists := day.ids[identity]; exists {
		return id, nil
	}
	w.lastID++
	day.add(identity, w.lastID)
	digests := slices.Concat(identity[:], content[:])
	w.pending = append(w.pending, digests[:identityBytes], digests[identityBytes:], seconds(t.Published), t.DateOnly, seconds(t.Received),
		t.Source, report.Broker, int64(report.FiscalYear), number(report.Forecast), number(report.Revision), t.Title, t.Body)
	const rowBytes, batchBytes = 256, 512 << 10
	if w.pendingBytes += rowBytes + len(t.Title) + len(t.Body); w.pendingBytes >= batchBytes && len(w.pending)%(documentValues*documentsPerInsert) == 0 {
		err = w.flush()
	}
	return w.lastID, err
}

// number spares database/sql the reflection that a pointer costs.
func number(value *float64) any {
	if value == nil {
		return nil
	}
	return *value
}

func (w *documentWriter) flush() error {
	batch := w.pending
	w.pending, w.spare, w.pendingBytes = w.spare[:0], batch, 0
	return w.im.behind(func() (err error) {
		for values := range slices.Chunk(batch, documentValues*documentsPerInsert) {
			if rows := len(values) / documentValues; rows == documentsPerInsert {
				_, err = w.full.Exec(values...)
			} else {
				_, err = w.im.tx.ExecContext(w.im.ctx, w.insertion(rows), values...)
			}
			if err != nil {
				break
			}
		}
		return err
	})
}

func (w *documentWriter) finish() error {
	if err := w.flush(); err != nil {
		return err
	}
	if err := w.im.catchUp(); err != nil {
		return err
	}
	return w.store()
}
