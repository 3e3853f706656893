package store

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"tidings/core/corpus"
)

// documentWriter stores the texts that a corpus lacks. Statements and their arguments cost
// more than short rows do, so a statement takes many rows, and what they share only once.
type documentWriter struct {
	identities
	// lastStored is the highest id from before the import.
	lastStored, lastID int32
	pending            []documentValues
	pendingBytes       int
	stamps, stamp      []byte                    // the records of the pending documents, and room to make one
	statements         map[insertShape]*sql.Stmt // closed with the transaction
}

// documentValues is the columns of documents from identity on.
type documentValues [12]any

// insertShape says how many rows a statement inserts, and which columns differ between them.
type insertShape struct {
	rows   int
	varies [len(documentValues{})]bool
}

func (im *Import) newDocumentWriter(corpusID int64) (w *documentWriter, err error) {
	w = &documentWriter{statements: map[insertShape]*sql.Stmt{}}
	if w.identities, err = im.openIdentities(corpusID); err != nil {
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
	digests := [...]corpus.Digest{identity, content}
	w.pending = append(w.pending, documentValues{digests[0][:], digests[1][:], seconds(t.Published), t.DateOnly, seconds(t.Received),
		t.Source, report.Broker, int64(report.FiscalYear), number(report.Forecast), number(report.Revision), t.Title, t.Body})
	w.stamp = appendStamp(w.stamp[:0], content, t)
	w.stamps = appendRecord(w.stamps, int64(w.lastID), w.stamp)
	const batchRows, batchBytes = 2048, 8 << 20
	if w.pendingBytes += len(t.Title) + len(t.Body); len(w.pending) == batchRows || w.pendingBytes >= batchBytes {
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
	const rowsPerInsert = 256
	var shapes []insertShape
	var arguments [][]any
	for rows := range slices.Chunk(w.pending, rowsPerInsert) {
		shape := shapeOf(rows)
		shapes, arguments = append(shapes, shape), append(arguments, shape.arguments(rows))
	}
	stamps := slices.Clone(w.stamps)
	w.pending, w.pendingBytes, w.stamps = w.pending[:0], 0, w.stamps[:0]
	return w.im.behind(func() (err error) {
		if len(stamps) > 0 {
			err = insertFacts(w.im.ctx, w.im.tx, w.corpusID, stampFact, stamps)
		}
		for i := 0; i < len(shapes) && err == nil; i++ {
			err = w.insert(shapes[i], arguments[i])
		}
		return err
	})
}

func shapeOf(rows []documentValues) insertShape {
	shape := insertShape{rows: len(rows)}
	for c := range shape.varies {
		_, shape.varies[c] = rows[0][c].([]byte) // a digest, which == cannot compare
		for r := 1; r < len(rows) && !shape.varies[c]; r++ {
			shape.varies[c] = rows[r][c] != rows[0][c]
		}
	}
	return shape
}

// arguments lists the shared values, and then each row's own.
func (s insertShape) arguments(rows []documentValues) []any {
	var shared []any
	var own []int
	for c, varies := range s.varies {
		if varies {
			own = append(own, c)
		} else {
			shared = append(shared, rows[0][c])
		}
	}
	arguments := slices.Grow(shared, len(rows)*len(own))
	for r := range rows {
		for _, c := range own {
			arguments = append(arguments, rows[r][c])
		}
	}
	return arguments
}

func (w *documentWriter) insert(shape insertShape, arguments []any) (err error) {
	statement := w.statements[shape]
	if statement == nil {
		columns, own := "", 0
		for _, varies := range shape.varies {
			if varies {
				own++
				columns += fmt.Sprint(", column", own)
			} else {
				columns += ", ?"
			}
		}
		rows := strings.Repeat(",(?"+strings.Repeat(",?", own-1)+")", shape.rows)[1:]
		// SQLite gives each row the next id, which spares it a search.
		query := fmt.Sprintf("INSERT INTO documents SELECT NULL, %d, %d%s FROM (VALUES %s)", w.corpusID, w.im.id, columns, rows)
		if statement, err = w.im.tx.PrepareContext(w.im.ctx, query); err != nil { //nolint:sqlclosecheck // see statements
			return err
		}
		w.statements[shape] = statement
	}
	_, err = statement.Exec(arguments...)
	return err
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
