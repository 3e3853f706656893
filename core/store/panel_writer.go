package store

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"tidings/core/market"
	"tidings/core/notice"
	"tidings/core/splice"
)

// panelWriter gathers rows by month and stores the cells that are new.
type panelWriter struct {
	im      *Import
	dataset string
	fields  []string
	origins
	memory slab
	months map[market.Date]*monthRows
	byDate map[market.Date]*monthRows
	// These two are set once every row is in: the months that the dataset had before, and all securities in order.
	stored   []market.Date
	byTicker []int32
	// These two describe the journal so far.
	rebasedRows int
	filesKept   bool
}

func (im *Import) newPanelWriter(dataset string, fields []string) *panelWriter {
	return &panelWriter{im: im, dataset: dataset, fields: fields, months: map[market.Date]*monthRows{}, byDate: map[market.Date]*monthRows{}}
}

func (w *panelWriter) add(at Origin, date market.Date, ticker string, values []float64) error {
	security, err := w.im.security(securityKey{w.dataset == indexDataset, ticker})
	if err != nil {
		return err
	}
	month := w.byDate[date]
	if month == nil {
		month = cmp.Or(w.months[date.MonthStart()], newMonthRows(len(w.fields)))
		w.months[date.MonthStart()], w.byDate[date] = month, month
	}
	month.add(panelRow{date: date, security: security, fileLine: w.note(at)}, values, &w.memory)
	return nil
}

// Finish stores the months.
func (w *panelWriter) Finish() (err error) {
	if w.stored, err = list(w.im.ctx, w.im.tx, itself[market.Date], "SELECT DISTINCT month FROM blocks WHERE dataset = ?", w.dataset); err != nil {
		return err
	}
	done := notice.Count(w.im.ctx, "storing the rows", len(w.months))
	for _, start := range slices.Sorted(maps.Keys(w.months)) {
		if err := w.store(start, w.months[start]); err != nil {
			return err
		}
		*w.months[start] = monthRows{}
		done(1)
	}
	return w.im.catchUp()
}

// grid places a month's rows on dense axes.
type grid struct {
	dates   []market.Date
	tickers []string
	ids     []int32
	cellOf  []int32 // by row
}

func (w *panelWriter) gridOf(start market.Date, rows *paged[panelRow]) grid {
	// Both first mark what the rows have, and then give its position.
	var days [31]int32
	columns := make([]int32, w.im.securities.end())
	for _, row := range rows.all() {
		days[row.date-start], columns[row.security] = 1, 1
	}
	g := grid{cellOf: make([]int32, rows.count)}
	for day, isGiven := range days {
		if isGiven != 0 {
			days[day], g.dates = int32(len(g.dates)), append(g.dates, start+market.Date(day))
		}
	}
	tickers := w.im.securities.tickers
	if w.byTicker == nil {
		w.byTicker = slices.SortedFunc(maps.Keys(tickers), func(a, b int32) int { return cmp.Compare(tickers[a], tickers[b]) })
	}
	for _, id := range w.byTicker {
		if columns[id] != 0 {
			columns[id], g.ids, g.tickers = int32(len(g.ids)), append(g.ids, id), append(g.tickers, tickers[id])
		}
	}
	for r, row := range rows.all() {
		g.cellOf[r] = days[row.date-start]*int32(len(g.ids)) + columns[row.security]
	}
	return g
}

// openMonth opens what is stored of a month, on a grid's axes.
func (w *panelWriter) openMonth(start market.Date, g grid) (dataset, error) {
	if err := w.im.catchUp(); err != nil {
		return dataset{}, err
	}
	existing, err := openDataset(w.im.ctx, w.im.tx, w.im.securities, w.dataset, start, start)
	existing.dates, existing.tickers = g.dates, g.tickers
	return existing, err
}

func (w *panelWriter) store(start market.Date, month *monthRows) (err error) {
	im := w.im
	g := w.gridOf(start, &month.rows)
	if contradicted := w.rejectContradictions(month, g); slices.Contains(contradicted, true) {
		month.drop(func(r int) bool { return contradicted[g.cellOf[r]] })
		g = w.gridOf(start, &month.rows)
	}
	var existing dataset
	if slices.Contains(w.stored, start) {
		if existing, err = w.openMonth(start, g); err != nil {
			return err
		}
	}
	isNew := make([]bool, month.rows.count)
	var overwritten []int // the rows that change a stored close
	fields, after := map[string][]float64{}, make([][]float64, len(w.fields))
	for f := range month.columns {
		if !month.has(market.Field(f)) {
			continue
		}
		stored, err := existing.field(im.ctx, im.tx, w.fields[f])
		if err != nil {
			return err
		}
		var cells []float64 // nil while none is new
		for r, cell := range g.cellOf {
			v := month.value(f, r)
			if math.IsNaN(v) || cells != nil && !math.IsNaN(cells[cell]) {
				continue
			}
			if stored.Values != nil && !math.IsNaN(stored.Values[cell]) {
				if !splice.Differ(v, stored.Values[cell]) {
					continue
				}
				if !im.options.Replace {
					return w.conflict(*month.rows.at(r), f, v, stored.Values[cell])
				}
				if w.fields[f] == market.Close.String() {
					overwritten = append(overwritten, r)
				}
			}
			if cells == nil {
				cells = market.NewPanel(g.dates, g.tickers).Values
				fields[w.fields[f]] = cells
			}
			if cells[cell], isNew[r] = v, true; stored.Values != nil {
				stored.Values[cell] = v
			}
		}
		if after[f] = stored.Values; after[f] == nil {
			after[f] = cells
		}
	}
	if err := w.checkWhole(existing, month, g, overwritten); err != nil {
		return err
	}
	for r, added := range isNew {
		if im.count(added); added {
			im.changed(month.rows.at(r).date)
		}
	}
	if err := w.journalMonth(month, g, after); err != nil || len(fields) == 0 {
		return err
	}
	return im.behind(func() error {
		return insertBlock(im.ctx, im.tx, blockSource{dataset: w.dataset, importID: &im.id}, g.dates, g.ids, fields)
	})
}

// checkWhole refuses to replace a close and leave beside it an older field
// that returns are also computed from.
func (w *panelWriter) checkWhole(existing dataset, month *monthRows, g grid, overwritten []int) error {
	if len(overwritten) == 0 {
		return nil
	}
	for _, f := range []market.Field{market.Open, market.PreClose, market.AdjClose, market.AdjFactor} {
		stored, err := existing.field(w.im.ctx, w.im.tx, f.String())
		if err != nil {
			return err
		}
		for _, r := range overwritten {
			if stored.Values != nil && !math.IsNaN(stored.Values[g.cellOf[r]]) && math.IsNaN(month.given(f, r)) {
				at := w.origin(month.rows.at(r).fileLine)
				return fmt.Errorf("%s, line %d: this replaces a close whose stored %s would no longer fit it; nothing was imported. Give %[3]s too, or use a new workspace", at.File, at.Line, f)
			}
		}
	}
	return nil
}

// rejectContradictions rejects all rows of each stock and date whose rows
// disagree, since keeping one would depend on their order. It returns those cells.
func (w *panelWriter) rejectContradictions(month *monthRows, g grid) []bool {
	size := len(g.dates) * len(g.ids)
	contradicted := make([]bool, size)
	first := make([]int32, size) // from 1
	repeats := map[int][]int{}
	for r, cell := range g.cellOf {
		if first[cell] == 0 {
			first[cell] = int32(r + 1)
		} else {
			repeats[int(cell)] = append(repeats[int(cell)], r)
		}
	}
	for cell, rows := range repeats {
		rows = append(rows, int(first[cell])-1)
		for f := range month.columns {
			if !month.has(market.Field(f)) || contradicted[cell] {
				continue
			}
			low, high := math.Inf(1), math.Inf(-1)
			for _, r := range rows {
				if v := month.value(f, r); !math.IsNaN(v) {
					low, high = min(low, v), max(high, v)
				}
			}
			if contradicted[cell] = low < high && splice.Differ(low, high); contradicted[cell] {
				cause := fmt.Sprintf("%s has %d rows for %s that disagree (%g and %g); keep one",
					g.tickers[cell%len(g.ids)], len(rows), g.dates[cell/len(g.ids)], low, high)
				for _, r := range rows {
					w.im.reject(w.origin(month.rows.at(r).fileLine), w.fields[f], cause)
				}
			}
		}
	}
	return contradicted
}

func (w *panelWriter) conflict(row panelRow, field int, given, stored float64) error {
	at := w.origin(row.fileLine)
	remedy := "Pass --replace to overwrite it"
	if w.dataset == pricesDataset && splice.MovesWithBase(market.Field(field)) {
		remedy = "A moved adjustment base is accepted if two or more shared days give the same returns, which is not so here. Pass --replace to take the file's prices"
	}
	return fmt.Errorf("%s, line %d: %s of %s on %s is %g, but the workspace has %g; nothing was imported. %s",
		at.File, at.Line, w.fields[field], w.im.securities.tickers[row.security], row.date, given, stored, remedy)
}

type barWriter struct{ *panelWriter }

func (w barWriter) Add(at Origin, bar market.Bar) error {
	return w.add(at, bar.Date, bar.Ticker, bar.Values[:])
}

func (im *Import) newBarWriter(dataset string) barWriter {
	var names []string
	for _, f := range allFields() {
		names = append(names, f.String())
	}
	return barWriter{im.newPanelWriter(dataset, names)}
}

// Index returns the writer of index levels.
func (im *Import) Index() (Writer[market.Bar], error) { return im.newBarWriter(indexDataset), nil }

type factorWriter struct{ *panelWriter }

func (w factorWriter) Add(at Origin, v market.FactorValue) error {
	return w.add(at, v.Date, v.Ticker, []float64{v.Value})
}

// Factor returns the writer of the factor that the import names.
func (im *Import) Factor() (Writer[market.FactorValue], error) {
	name := im.options.Name
	var isRun bool
	err := im.tx.QueryRowContext(im.ctx, `INSERT INTO factors (name) VALUES (?)
		ON CONFLICT DO UPDATE SET name = name RETURNING run_id IS NOT NULL`, name).Scan(&isRun)
	if isRun {
		err = fmt.Errorf("%q is the name of a run; choose another --name", name)
	}
	return factorWriter{im.newPanelWriter(factorDataset(name), []string{factorField})}, err
}
