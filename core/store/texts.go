package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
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

// Mentions loads a corpus, in order of time and then content.
func (w *Workspace) Mentions(ctx context.Context, name string) ([]corpus.Mention, error) {
	var mentions []corpus.Mention
	err := w.read(ctx, func(q querier) error {
		c, err := findCorpus(ctx, q, name)
		if err != nil {
			return err
		}
		s, err := readSecurities(ctx, q)
		if err != nil {
			return err
		}
		documents, err := readDocuments(ctx, q, "corpus_id = ?", c.id)
		if err != nil {
			return err
		}
		log, err := readMentions(ctx, q, c.id, c.scale)
		mentions = make([]corpus.Mention, len(log.keys))
		for i, key := range log.keys {
			mentions[i] = corpus.Mention{Document: documents[int64(key.document)], Ticker: s.tickers[key.security], Label: log.labels[key]}
		}
		return err
	})
	slices.SortFunc(mentions, corpus.Mention.Compare)
	return mentions, err
}

func readDocuments(ctx context.Context, q querier, where string, arg any) (map[int64]*corpus.Document, error) {
	documents := map[int64]*corpus.Document{}
	return documents, each(ctx, q, func(rows *sql.Rows) error {
		d := &corpus.Document{}
		var content sql.RawBytes
		var published, received sql.NullInt64
		err := rows.Scan(&d.ID, &content, &published, &d.DateOnly, &received, &d.Source,
			&d.Report.Broker, &d.Report.FiscalYear, &d.Report.Forecast, &d.Report.Revision, &d.Title, &d.Body)
		copy(d.Content[:], content)
		d.Published, d.Received = instant(published), instant(received)
		documents[d.ID] = d
		return err
	}, `SELECT id, content, published_at, date_only, received_at, source, broker, fiscal_year, forecast, revision, title, body
		FROM documents WHERE `+where, arg)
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
