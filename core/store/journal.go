package store

import (
	"bytes"
	"compress/flate"
	"encoding/gob"
	"errors"
	"fmt"
	"math"

	"tidings/core/market"
)

// An import stores only what is new, so its journal keeps all that it gave. Undoing an earlier import repeats it from there.

func (im *Import) journal(entry any) error {
	if !im.terms.Journalled {
		return nil
	}
	var content bytes.Buffer
	deflater, _ := flate.NewWriter(&content, flate.BestSpeed) // the level is valid
	if err := errors.Join(gob.NewEncoder(deflater).Encode(entry), deflater.Close()); err != nil {
		return err
	}
	_, err := im.tx.ExecContext(im.ctx, "INSERT INTO journals VALUES (NULL, ?, ?)", im.id, content.Bytes())
	return err
}

func readJournal[T any](im *Import) ([]T, error) {
	contents, err := list(im.ctx, im.tx, itself[[]byte], "SELECT content FROM journals WHERE import_id = ? ORDER BY id", im.id)
	entries := make([]T, len(contents))
	for i, content := range contents {
		if err := gob.NewDecoder(flate.NewReader(bytes.NewReader(content))).Decode(&entries[i]); err != nil {
			return nil, fmt.Errorf("the workspace is damaged: %w", err)
		}
	}
	return entries, err
}

// replay gives an import's rows again.
type replay func() error

// journalled keeps the rows of a small table as they came.
type journalled[T any] struct {
	Writer[T]
	im   *Import
	rows []givenRow[T]
}

type givenRow[T any] struct {
	At  Origin
	Row T
}

func withJournal[T any](im *Import, w Writer[T]) Writer[T] { return &journalled[T]{Writer: w, im: im} }

func (w *journalled[T]) Add(at Origin, row T) error {
	if w.im.terms.Journalled {
		w.rows = append(w.rows, givenRow[T]{at, row})
	}
	return w.Writer.Add(at, row)
}

func (w *journalled[T]) Finish() error {
	if err := w.Writer.Finish(); err != nil {
		return err
	}
	return w.im.journal(w.rows)
}

func recallRows[T any](im *Import, open func() (Writer[T], error)) (replay, error) {
	entries, err := readJournal[[]givenRow[T]](im)
	return func() error {
		w, err := open()
		for _, rows := range entries {
			for i := 0; i < len(rows) && err == nil; i++ {
				err = w.Add(rows[i].At, rows[i].Row)
			}
		}
		if err != nil {
			return err
		}
		return w.Finish()
	}, err
}

// givenMonth is a month of a panel's rows. A value's bits are XORed with those
// that its cell had after the import, so nearly all are 0 and take no room.
type givenMonth struct {
	Files            []string // with the first month alone
	Dates            []market.Date
	Securities, File []int32
	LineSteps        []int32
	Columns          [][]uint64
}

// mostRebasedRows bounds the journal of an import, since rows on another base are kept in full.
const mostRebasedRows = 250_000

func mask(field string, cells []float64, cell int) uint64 {
	if cells == nil || math.IsNaN(cells[cell]) || field == market.Link.String() { // links are added later
		return math.Float64bits(math.NaN())
	}
	return math.Float64bits(cells[cell])
}

// journalMonth keeps a month's rows. after holds the cells of each field that was given, as the import leaves them.
func (w *panelWriter) journalMonth(month *monthRows, g grid, after [][]float64) error {
	if !w.im.terms.Journalled || len(month.rows) == 0 {
		return nil
	}
	given, line := givenMonth{Columns: make([][]uint64, len(w.fields))}, int32(0)
	for _, row := range month.rows {
		given.Dates, given.Securities, given.File = append(given.Dates, row.date), append(given.Securities, row.security), append(given.File, row.file)
		given.LineSteps, line = append(given.LineSteps, row.line-line), row.line
		if row.rebased {
			w.rebasedRows++
		}
	}
	if w.rebasedRows > mostRebasedRows {
		w.im.terms.Journalled = false
		_, err := w.im.tx.ExecContext(w.im.ctx, "DELETE FROM journals WHERE import_id = ?", w.im.id)
		return err
	}
	if !w.filesKept {
		given.Files, w.filesKept = w.files, true
	}
	for f, column := range month.columns {
		for r, v := range column {
			given.Columns[f] = append(given.Columns[f], math.Float64bits(v)^mask(w.fields[f], after[f], g.cellOf[r]))
		}
	}
	return w.im.journal(given)
}

// recall fills the writer from its import's journal.
func (w *panelWriter) recall() error {
	months, err := readJournal[givenMonth](w.im)
	if err != nil {
		return err
	}
	for _, given := range months {
		w.files = append(w.files, given.Files...)
		month, start, line := &monthRows{columns: make([][]float64, len(w.fields))}, given.Dates[0].MonthStart(), int32(0)
		for r, date := range given.Dates {
			line += given.LineSteps[r]
			month.rows = append(month.rows, panelRow{date: date, security: given.Securities[r], fileLine: fileLine{given.File[r], line}})
			w.months[start], w.byDate[date] = month, month
		}
		g := w.gridOf(month.rows)
		after, err := w.openMonth(start, g)
		if err != nil {
			return err
		}
		after.blocks = without(after.blocks, func(b int) bool { return after.blocks[b].importID > w.im.id })
		for f, column := range given.Columns {
			cells, err := after.field(w.im.ctx, w.im.tx, w.fields[f])
			if err != nil {
				return err
			}
			for r, bits := range column {
				month.columns[f] = append(month.columns[f], math.Float64frombits(bits^mask(w.fields[f], cells.Values, g.cellOf[r])))
			}
		}
	}
	return nil
}

// recallTexts also has the import take over the documents of an undone one that it gave too.
func (im *Import) recallTexts() (replay, error) {
	entries, err := readJournal[givenTexts](im)
	return func() error {
		w, err := im.newTextWriter(im.terms.Labels)
		if err != nil {
			return err
		}
		var documents []int32
		for _, given := range entries {
			for row := range given.rows() {
				w.addRow(Origin{File: im.options.Name}, row.document, row.day, given.Labels[row.label], row.securities)
				documents = append(documents, row.document)
			}
		}
		_, err = im.tx.ExecContext(im.ctx, `UPDATE documents SET import_id = ? WHERE id IN (SELECT value FROM json_each(?))
			AND import_id IN (SELECT id FROM imports WHERE kind = 'undone')`, im.id, asJSON{documents})
		if err != nil {
			return err
		}
		if err := w.documents.adopt(documents); err != nil {
			return err
		}
		return w.Finish()
	}, err
}

// recall reads an import's journal, while the rows that it refers to are still stored.
func (im *Import) recall() (replay, error) {
	switch im.options.Kind {
	case "prices":
		w := &priceWriter{im.newBarWriter(pricesDataset)}
		return w.Finish, w.recall()
	case "index":
		w := im.newBarWriter(indexDataset)
		return w.Finish, w.recall()
	case "factor":
		w := im.newPanelWriter(factorDataset(im.options.Name), []string{factorField})
		return w.Finish, w.recall()
	case "securities":
		return recallRows(im, im.Securities)
	case "members":
		return recallRows(im, im.Members)
	case "calendar":
		return recallRows(im, im.Calendar)
	case "series":
		return recallRows(im, im.Series)
	}
	return im.recallTexts()
}
