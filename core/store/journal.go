package store

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/klauspost/compress/flate"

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

// masks is the cells that a field's values are XORed with.
type masks []float64

func masksOf(field string, cells []float64) masks {
	if field == market.Link.String() { // links are added later
		return nil
	}
	return cells
}

func (m masks) at(cell int32) uint64 {
	if m == nil || math.IsNaN(m[cell]) {
		return math.Float64bits(math.NaN())
	}
	return math.Float64bits(m[cell])
}

// journalMonth keeps a month's rows. after holds the cells of each field that was given, as the import leaves them.
func (w *panelWriter) journalMonth(month *monthRows, g grid, after [][]float64) error {
	if !w.im.terms.Journalled || month.rows.count == 0 {
		return nil
	}
	rows, line := month.rows.count, int32(0)
	given := givenMonth{
		Dates: make([]market.Date, rows), Securities: make([]int32, rows), File: make([]int32, rows), LineSteps: make([]int32, rows),
		Columns: make([][]uint64, len(w.fields)),
	}
	for r, row := range month.rows.all() {
		given.Dates[r], given.Securities[r], given.File[r] = row.date, row.security, row.file
		given.LineSteps[r], line = row.line-line, row.line
		if row.rebased {
			w.rebasedRows++
		}
	}
	if w.rebasedRows > mostRebasedRows {
		if err := w.im.catchUp(); err != nil {
			return err
		}
		w.im.terms.Journalled = false
		_, err := w.im.tx.ExecContext(w.im.ctx, "DELETE FROM journals WHERE import_id = ?", w.im.id)
		return err
	}
	if !w.filesKept {
		given.Files, w.filesKept = w.files, true
	}
	for f, column := range month.columns {
		masks := masksOf(w.fields[f], after[f])
		given.Columns[f] = make([]uint64, column.count)
		for r, v := range column.all() {
			given.Columns[f][r] = math.Float64bits(v) ^ masks.at(g.cellOf[r])
		}
	}
	return w.im.behind(func() error { return w.im.journal(given) })
}

// recall fills the writer from its import's journal.
func (w *panelWriter) recall() error {
	months, err := readJournal[givenMonth](w.im)
	if err != nil {
		return err
	}
	for _, given := range months {
		w.files = append(w.files, given.Files...)
		month, start, line := newMonthRows(len(w.fields)), given.Dates[0].MonthStart(), int32(0)
		for r, date := range given.Dates {
			line += given.LineSteps[r]
			month.rows.add(panelRow{date: date, security: given.Securities[r], fileLine: fileLine{given.File[r], line}})
			w.months[start], w.byDate[date] = month, month
		}
		g := w.gridOf(start, &month.rows)
		after, err := w.openMonth(start, g)
		if err != nil {
			return err
		}
		after.blocks = slices.DeleteFunc(after.blocks, func(b block) bool { return b.importID > w.im.id })
		for f, column := range given.Columns {
			cells, err := after.field(w.im.ctx, w.im.tx, w.fields[f])
			if err != nil {
				return err
			}
			masks := masksOf(w.fields[f], cells.Values)
			for r, bits := range column {
				month.columns[f].add(math.Float64frombits(bits ^ masks.at(g.cellOf[r])))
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
