package table

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// workbook reads a sheet's stored values, not their display: a date comes as
// its serial number and a price keeps the digits that its format hides.
type workbook struct {
	file    *excelize.File
	rows    *excelize.Rows
	sheet   string
	line    int
	width   int
	cells   []Cell
	spanned int // cells so far, with the blank ones between them
}

func (r *Reader) openWorkbook(_ string, o Options) error {
	const unreadable = "cannot be read as a workbook (%w); save it again as .xlsx or .csv"
	content, err := r.content.seekable()
	if err != nil {
		return err
	}
	parts, err := zip.NewReader(content, r.content.size)
	if err != nil {
		return fmt.Errorf(unreadable, err)
	}
	r.packedBytes = r.content.packed
	if err := checkArchive(parts, r.packedBytes); err != nil {
		return err
	}
	file, err := excelize.OpenReader(io.NewSectionReader(content, 0, r.content.size))
	if err != nil {
		return fmt.Errorf(unreadable, err)
	}
	w := &workbook{file: file}
	r.source = w
	props, err := file.GetWorkbookProps()
	if err != nil {
		return err
	}
	if props.Date1904 != nil && *props.Date1904 {
		r.SerialZero = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	sheet, h, err := w.chooseSheet(o)
	if err != nil {
		return err
	}
	if o.Sheet == "" && len(file.GetSheetList()) > 1 {
		r.Notes = append(r.Notes, fmt.Sprintf("only the sheet %q was read; pass --sheet for another", sheet))
	}
	if err := w.rewind(sheet); err != nil {
		return err
	}
	if err := r.start(h); err != nil {
		return err
	}
	w.width = len(r.Header)
	return nil
}

// chooseSheet returns the named sheet, or else the one with the best header.
func (w *workbook) chooseSheet(o Options) (string, header, error) {
	sheets := w.file.GetSheetList()
	if o.Sheet != "" {
		if !slices.ContainsFunc(sheets, func(name string) bool { return strings.EqualFold(name, o.Sheet) }) {
			return "", header{}, fmt.Errorf("there is no sheet %q; pass --sheet with one of %q", o.Sheet, sheets)
		}
		sheets = []string{o.Sheet}
	}
	var best header
	var rivals []string
	for _, sheet := range sheets {
		if err := w.rewind(sheet); err != nil {
			return "", header{}, err
		}
		h, err := findHeader(w.next, o.Known)
		switch {
		case err != nil:
			return "", header{}, err
		case h.line == 0:
		case rivals == nil || h.known > best.known:
			best, rivals = h, []string{sheet}
		case h.known == best.known:
			rivals = append(rivals, sheet)
		}
	}
	switch len(rivals) {
	case 0:
		return "", header{}, ErrEmpty
	case 1:
		return rivals[0], best, nil
	}
	return "", header{}, fmt.Errorf("the table could be on any of the sheets %q; pass --sheet", rivals)
}

func (w *workbook) rewind(sheet string) (err error) {
	w.closeRows()
	w.sheet, w.line = sheet, 0
	w.rows, err = w.file.Rows(sheet)
	return err
}

func (w *workbook) next() (_ Row, err error) {
	var values []string
	for len(values) == 0 {
		if !w.rows.Next() {
			return Row{}, cmp.Or(w.rows.Error(), io.EOF)
		}
		w.line++
		if values, err = w.rows.Columns(excelize.Options{RawCellValue: true}); err != nil {
			return Row{}, fmt.Errorf("row %d is damaged: %w", w.line, err)
		}
	}
	if len(values) > maxColumns {
		return Row{}, errTooWide
	}
	if w.spanned += max(len(values), w.width); w.spanned > maxSheetCells {
		return Row{}, fmt.Errorf("the sheet spans more than %d cells; delete stray cells to the right of the table, or save it as .csv", maxSheetCells)
	}
	if w.width > 0 { // cells cannot shift here, so a remark beside the table is harmless
		values = values[:min(len(values), w.width)]
	}
	w.cells = w.cells[:0]
	for _, value := range values {
		w.cells = append(w.cells, Cell{Text: value})
	}
	for len(w.cells) < w.width {
		w.cells = append(w.cells, Cell{})
	}
	return Row{Line: w.line, Cells: w.cells}, nil
}

// PercentLines returns the lines on which a workbook shows a column's cell as a percentage, so that 5% is stored as 0.05.
// It reads the sheet once more. Other formats have no such lines.
func (r *Reader) PercentLines(column int) (map[int]bool, error) {
	w, isWorkbook := r.source.(*workbook)
	if !isWorkbook {
		return nil, nil
	}
	rows, err := w.file.Rows(w.sheet)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	lines := map[int]bool{}
	for line := 1; rows.Next(); line++ {
		if shown, _ := rows.Columns(); column < len(shown) && strings.Contains(shown[column], "%") { // next reports a damaged row
			lines[line] = true
		}
	}
	return lines, rows.Error()
}

// IsWorkbook reports whether dates may come as serial numbers.
func (r *Reader) IsWorkbook() bool {
	_, isWorkbook := r.source.(*workbook)
	return isWorkbook
}

func (w *workbook) share() float64 { return 0 }

func (w *workbook) closeRows() {
	if w.rows != nil {
		_ = w.rows.Close() // only repeats an error that next has reported
	}
}

func (w *workbook) Close() error {
	w.closeRows()
	return w.file.Close()
}
