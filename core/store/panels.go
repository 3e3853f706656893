package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"tidings/core/market"
	"tidings/core/notice"
)

const (
	pricesDataset = "prices"
	indexDataset  = "index"
	factorField   = "value"
)

func factorDataset(name string) string { return "factor:" + name }

// block is the axes of one month of a dataset, from one import or run.
type block struct {
	id, importID int64
	dates        packed[int32]
	securities   packed[int32]
	fields       []string
}

func (b block) month() market.Date { return market.Date(b.dates[0]).MonthStart() }

// dataset is the blocks of a panel, oldest import first, and their joint axes.
type dataset struct {
	blocks     []block
	securities securities
	dates      []market.Date
	tickers    []string
}

// openDataset reads the axes of a dataset in the months from <= month <= to.
func openDataset(ctx context.Context, q querier, s securities, name string, from, to market.Date) (dataset, error) {
	blocks, err := list(ctx, q, func(b *block) []any { return []any{&b.id, &b.importID, &b.dates, &b.securities, asJSON{&b.fields}} },
		`SELECT id, coalesce(import_id, 0), dates, securities, (SELECT json_group_array(field) FROM chunks WHERE block_id = b.id)
		FROM blocks b WHERE dataset = ? AND month BETWEEN ? AND ? ORDER BY id`, name, from, to)
	d, dates, seen := dataset{blocks: blocks, securities: s}, map[market.Date]bool{}, make([]bool, s.end())
	for _, b := range blocks {
		for _, date := range b.dates {
			dates[market.Date(date)] = true
		}
		for _, id := range b.securities {
			if uint(id) >= uint(len(seen)) {
				return d, fmt.Errorf("the workspace is damaged: block %d names an unknown security", b.id)
			} else if !seen[id] {
				seen[id], d.tickers = true, append(d.tickers, s.tickers[id])
			}
		}
	}
	d.dates = slices.Sorted(maps.Keys(dates))
	slices.Sort(d.tickers)
	return d, err
}

func openWholeDataset(ctx context.Context, q querier, name string) (dataset, error) {
	s, err := readSecurities(ctx, q)
	if err != nil {
		return dataset{}, err
	}
	return openDataset(ctx, q, s, name, market.Always, market.Never)
}

// field reads one field onto the dataset's axes. It has no values if no block has it.
func (d dataset) field(ctx context.Context, q querier, name string) (market.Panel, error) {
	blocks := slices.DeleteFunc(slices.Clone(d.blocks), func(b block) bool { return !slices.Contains(b.fields, name) })
	if len(blocks) == 0 {
		return market.Panel{}, nil
	}
	reader := chunkReader{panel: market.ZeroPanel(d.dates, d.tickers), begun: make([]bool, len(d.dates)), places: d.places()}
	for _, reader.block = range blocks {
		if err := q.QueryRowContext(ctx, "SELECT cells FROM chunks WHERE block_id = ? AND field = ?", reader.id, name).Scan(&reader); err != nil {
			return market.Panel{}, fmt.Errorf("reading %s of block %d: %w", name, reader.id, err)
		}
	}
	for t := range d.dates {
		reader.row(t)
	}
	return reader.panel, nil
}

// places returns each security's position among the tickers, by id, or -1.
func (d dataset) places() []int {
	places := make([]int, d.securities.end())
	for id, ticker := range d.securities.tickers {
		places[id] = market.Find(d.tickers, ticker)
	}
	return places
}

// chunkReader lays the chunks of one block after another over a panel.
type chunkReader struct {
	block
	panel  market.Panel
	begun  []bool
	places []int
}

// row blanks a row when it is first needed, so that it is filled while in the processor's cache.
func (r *chunkReader) row(t int) []float64 {
	if !r.begun[t] {
		market.Blank(r.panel.Row(t))
		r.begun[t] = true
	}
	return r.panel.Row(t)
}

// Scan implements sql.Scanner.
func (r *chunkReader) Scan(source any) error {
	chunk, _ := source.([]byte)
	cells, err := openCells(chunk, len(r.dates)*len(r.securities))
	if err != nil {
		return err
	}
	places := make([]int, len(r.securities))
	for i, id := range r.securities {
		places[i] = r.places[id]
	}
	for t, date := range r.dates {
		if at := market.Find(r.panel.Dates, market.Date(date)); at >= 0 {
			cells.overlay(r.row(at), t*len(places), places)
		}
	}
	return nil
}

// blockSource says which dataset a block belongs to, and what made it.
type blockSource struct {
	dataset         string
	importID, runID *int64
}

// insertBlock stores one month. Fields without a value are not stored.
func insertBlock(ctx context.Context, tx *sql.Tx, source blockSource, dates []market.Date, ids []int32, fields map[string][]float64) error {
	id, err := insert(ctx, tx, "INSERT INTO blocks (dataset, month, import_id, run_id, dates, securities) VALUES (?, ?, ?, ?, ?, ?)",
		source.dataset, dates[0].MonthStart(), source.importID, source.runID, packed[market.Date](dates), packed[int32](ids))
	if err != nil {
		return err
	}
	for name, cells := range fields {
		if market.CountPresent(cells) == 0 {
			continue
		}
		if _, err := tx.ExecContext(ctx, "INSERT INTO chunks VALUES (?, ?, ?)", id, name, encodeCells(cells)); err != nil {
			return err
		}
	}
	return nil
}

// ErrNoPrices is returned when a workspace has no prices yet.
var ErrNoPrices = errors.New("this workspace has no prices; add them with: tidings import prices FILE")

// Prices loads the given fields of every stock, on the trading days.
func (w *Workspace) Prices(ctx context.Context, fields ...market.Field) (*market.Prices, error) {
	return w.bars(ctx, pricesDataset, true, fields)
}

// ImportedPrices loads every field of every stock, on the dates that were imported.
func (w *Workspace) ImportedPrices(ctx context.Context) (*market.Prices, error) {
	return w.bars(ctx, pricesDataset, false, allFields())
}

// IndexLevels loads every field of every index.
func (w *Workspace) IndexLevels(ctx context.Context) (*market.Prices, error) {
	levels, err := w.bars(ctx, indexDataset, false, allFields())
	if errors.Is(err, ErrNoPrices) {
		err = errors.New("this workspace has no index levels; add them with: tidings import index FILE")
	}
	return levels, err
}

func allFields() []market.Field {
	fields := make([]market.Field, market.FieldCount)
	for f := range fields {
		fields[f] = market.Field(f)
	}
	return fields
}

func (w *Workspace) bars(ctx context.Context, name string, onTradingDays bool, fields []market.Field) (*market.Prices, error) {
	before, err := w.ImportsRevision(ctx)
	if err != nil {
		return nil, err
	}
	prices, err := w.readBars(ctx, name, onTradingDays, fields)
	if errors.Is(err, sql.ErrNoRows) {
		if now, _ := w.ImportsRevision(ctx); now != before { // an undo removed a block meanwhile
			return w.bars(ctx, name, onTradingDays, fields)
		}
	}
	return prices, err
}

func (w *Workspace) readBars(ctx context.Context, name string, onTradingDays bool, fields []market.Field) (*market.Prices, error) {
	prices := &market.Prices{}
	return prices, w.read(ctx, func(q querier) error {
		settings, err := readSettings(ctx, q)
		if err != nil {
			return err
		}
		d, err := openWholeDataset(ctx, q, name)
		if err != nil {
			return err
		}
		if onTradingDays {
			calendar, err := readCalendar(ctx, q)
			if err != nil {
				return err
			}
			days := market.TradingDays(d.dates, calendar)
			for _, date := range d.dates {
				if market.Find(days, date) < 0 {
					prices.OffCalendar++
				}
			}
			d.dates = days
		}
		if len(d.dates) == 0 {
			return ErrNoPrices
		}
		prices.Market, prices.Dates, prices.Tickers = settings.Market, d.dates, d.tickers
		version, err := revision(ctx, q, importsRevision)
		if err != nil {
			return err
		}
		// The chunks of prices never change, so other connections can read this snapshot's at once.
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		fields := slices.Compact(slices.Sorted(slices.Values(fields)))
		done := notice.Count(ctx, "reading the prices", len(fields))
		for _, f := range fields {
			group.Go(func() (err error) {
				defer done(1)
				kept := w.priceFields
				if !onTradingDays || slices.Contains(market.UniverseFields(), f) { // a universe fills its fields' gaps in place
					kept = nil
				}
				prices.Fields[f], err = kept.Get(f, version, func() (market.Panel, error) { return d.field(ctx, w.db, f.String()) })
				return err
			})
		}
		return group.Wait()
	})
}

// PriceFields lists the fields that any import of prices supplied.
func (w *Workspace) PriceFields(ctx context.Context) ([]market.Field, error) {
	names, err := list(ctx, w.db, itself[string], "SELECT DISTINCT field FROM blocks JOIN chunks ON block_id = id WHERE dataset = ?", pricesDataset)
	return slices.DeleteFunc(allFields(), func(f market.Field) bool { return !slices.Contains(names, f.String()) }), err
}

// Indices lists the tickers of the imported index levels.
func (w *Workspace) Indices(ctx context.Context) ([]string, error) {
	var tickers []string
	err := w.read(ctx, func(q querier) error {
		d, err := openWholeDataset(ctx, q, indexDataset)
		tickers = append([]string{}, d.tickers...)
		return err
	})
	return tickers, err
}
