package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"tidings/core/corpus"
)

// CorpusInfo sums up a corpus.
type CorpusInfo struct {
	Name      string `json:"name"`
	Documents int    `json:"documents"`
	Labelled  bool   `json:"labelled"`
}

// Corpora lists the corpora by name.
func (w *Workspace) Corpora(ctx context.Context) ([]CorpusInfo, error) {
	return list(ctx, w.db, func(c *CorpusInfo) []any { return []any{&c.Name, &c.Documents, &c.Labelled} },
		"SELECT name, (SELECT count(*) FROM documents WHERE corpus_id = c.id), label_scale IS NOT NULL FROM corpora c WHERE id > 0 ORDER BY name")
}

// notFound explains a wrong name by listing the right ones.
func notFound(ctx context.Context, q querier, what, name, table, remedy string) error {
	names, err := list(ctx, q, itself[string], "SELECT name FROM "+table+" ORDER BY name")
	switch {
	case err != nil:
		return err
	case len(names) == 0:
		return fmt.Errorf("there is no %s named %q, nor any other; %s", what, name, remedy)
	default:
		return fmt.Errorf("there is no %s named %q; this workspace has: %s", what, name, strings.Join(names, ", "))
	}
}

type storedCorpus struct {
	id    int64
	name  string
	scale corpus.Scale
}

func (c *storedCorpus) columns() []any { return []any{&c.id, &c.name, asJSON{&c.scale}} }

func findCorpus(ctx context.Context, q querier, name string) (c storedCorpus, err error) {
	err = q.QueryRowContext(ctx, "SELECT id, name, label_scale FROM corpora WHERE name = ?", name).Scan(c.columns()...)
	if errors.Is(err, sql.ErrNoRows) {
		err = notFound(ctx, q, "corpus", name, "(SELECT name FROM corpora WHERE id > 0)", "add one with: tidings import texts FILE --name NAME")
	}
	return c, err
}

func readDocuments(ctx context.Context, q querier, where string, arg any) (map[int64]*corpus.Document, error) {
	documents := map[int64]*corpus.Document{}
	return documents, each(ctx, q, func(rows *sql.Rows) error {
		d := &corpus.Document{}
		err := scanDocument(rows, d, &d.Title, &d.Body)
		documents[d.ID] = d
		return err
	}, "SELECT "+stampColumns+", title, body FROM documents WHERE "+where, arg)
}

const stampColumns = "id, content, published_at, date_only, received_at, source, broker, fiscal_year, forecast, revision"

// scanDocument reads the stampColumns, and any after them into more.
func scanDocument(rows *sql.Rows, d *corpus.Document, more ...any) error {
	var content sql.RawBytes
	var published, received sql.NullInt64
	r := &d.Report
	err := rows.Scan(append([]any{&d.ID, &content, &published, &d.DateOnly, &received, &d.Source, &r.Broker, &r.FiscalYear, &r.Forecast, &r.Revision}, more...)...)
	copy(d.Content[:], content)
	d.Published, d.Received = instant(published), instant(received)
	return err
}

func instant(seconds sql.NullInt64) time.Time {
	if !seconds.Valid {
		return time.Time{}
	}
	return time.Unix(seconds.Int64, 0).UTC()
}

func seconds(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.Unix()
}
