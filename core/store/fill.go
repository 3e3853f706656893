package store

import (
	"context"
	"database/sql"
	"iter"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/notice"
)

// Fill imports rows that come from no file. They are reported as the lines of origin.
func Fill[T any](ctx context.Context, w *Workspace, options ImportOptions, origin string, rows iter.Seq[T], open func(*Import) (Writer[T], error)) (ImportReport, error) {
	return w.Import(ctx, options, func(im *Import) error {
		writer, err := open(im)
		if err != nil {
			return err
		}
		line, stop := 0, notice.Meanwhile(ctx, "gathering the rows")
		defer stop()
		for row := range rows {
			line++
			if err := writer.Add(Origin{File: origin, Line: line}, row); err != nil {
				return err
			}
		}
		stop()
		return writer.Finish()
	})
}

// TextsKnown opens, for Fill, the writer of texts whose labels became known as given.
func TextsKnown(known corpus.Known) func(*Import) (Writer[corpus.Text], error) {
	return func(im *Import) (Writer[corpus.Text], error) { return im.Texts(LabelOptions{Known: known}) }
}

// SettledPrices returns a writer that takes prices as they are, links included, and looks for no split or moved base.
func (im *Import) SettledPrices() (Writer[market.Bar], error) {
	return im.newBarWriter(pricesDataset), nil
}

// CalendarDays returns the imported calendar.
func (w *Workspace) CalendarDays(ctx context.Context) ([]market.CalendarDay, error) {
	return readCalendar(ctx, w.db)
}

// StartCorpusLike adds an empty corpus whose labels mean what they do in another workspace's corpus of that name.
func (w *Workspace) StartCorpusLike(ctx context.Context, other *Workspace, name string) error {
	var scale sql.NullString
	if err := other.db.QueryRowContext(ctx, "SELECT label_scale FROM corpora WHERE name = ?", name).Scan(&scale); err != nil {
		return err
	}
	_, err := w.db.ExecContext(ctx, "INSERT INTO corpora (name, label_scale) VALUES (?, ?)", name, scale)
	return err
}
