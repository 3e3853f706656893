package store

import (
	"context"

	"tidings/core/market"
	"tidings/core/memo"
)

// KeepPanels makes Prices and Factor answer from memory while their data stays the same, for a process
// that asks again and again. Call it before any other use; callers then must not change what they load.
func (w *Workspace) KeepPanels() {
	const factors = 24
	w.factors, w.priceFields = memo.New[string, market.Panel](factors), memo.New[market.Field, market.Panel](int(market.FieldCount))
}

// Each import and each undoing adds a change with a higher id.
const importsRevision = "SELECT coalesce(max(id), 0) FROM changes"

// ImportsRevision changes whenever the imported data does, in this process or another.
func (w *Workspace) ImportsRevision(ctx context.Context) (string, error) {
	return revision(ctx, w.db, importsRevision)
}

// Revision changes whenever the imported data, the factors, the runs tried or the locks do.
func (w *Workspace) Revision(ctx context.Context) (string, error) {
	return revision(ctx, w.db, `SELECT json_array((`+importsRevision+`), (SELECT max(imported_at) FROM imports),
		(SELECT max(id) FROM runs), (SELECT max(id) FROM blocks), (SELECT json_group_array(json_array(name, run_id)) FROM factors),
		(SELECT json_group_array(value) FROM settings))`)
}

// datasetRevision rests on blocks being never changed, and their ids never used again. An undo deletes blocks and adds new ones.
func datasetRevision(ctx context.Context, q querier, dataset string) (string, error) {
	return revision(ctx, q, "SELECT count(*) || '/' || coalesce(max(id), 0) FROM blocks WHERE dataset = ?", dataset)
}

func revision(ctx context.Context, q querier, query string, args ...any) (text string, err error) {
	err = q.QueryRowContext(ctx, query, args...).Scan(&text)
	return text, err
}

// factorValues loads a factor's values on their own axes.
func (w *Workspace) factorValues(ctx context.Context, q querier, name string) (market.Panel, error) {
	version, err := datasetRevision(ctx, q, factorDataset(name))
	if err != nil {
		return market.Panel{}, err
	}
	return w.factors.Get(name, version, func() (market.Panel, error) {
		d, err := openWholeDataset(ctx, q, factorDataset(name))
		if err != nil {
			return market.Panel{}, err
		}
		return d.field(ctx, q, factorField)
	})
}
