package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"tidings/core/ingest"
	"tidings/core/market"
)

// ImportOptions describe one import.
type ImportOptions struct {
	Kind, Name string
	// Market may be empty: the workspace's own, or China in a new workspace.
	Market market.Market
	// Replace lets prices and factor values differ from those already stored.
	Replace   bool
	Synthetic bool
}

// ImportReport accounts for every row of an import.
type ImportReport struct {
	ID         int64              `json:"id,omitempty" doc:"Absent if nothing was added, since such an import leaves no record"`
	Kind       string             `json:"kind"`
	Name       string             `json:"name,omitempty"`
	Rows       int                `json:"rows" doc:"Rows that added or changed something"`
	Duplicates int                `json:"duplicates" doc:"Rows already in the workspace or earlier in the files"`
	Rejected   int                `json:"rejected"`
	Rejections []ingest.Rejection `json:"rejections"`
	Files      []ingest.Summary   `json:"files"`
	Notes      []string           `json:"notes,omitempty" locale:"text"`
	From       string             `json:"from,omitempty" doc:"Of texts: the first day of publication"`
	To         string             `json:"to,omitempty"`
}

// Origin is where a row came from.
type Origin struct {
	File string
	Line int
}

// origins lists the files of an import, so that a row's Origin takes two numbers.
type origins struct{ files []string }

type fileLine struct{ file, line int32 }

func (o *origins) note(at Origin) fileLine {
	if len(o.files) == 0 || o.files[len(o.files)-1] != at.File {
		o.files = append(o.files, at.File)
	}
	return fileLine{int32(len(o.files) - 1), int32(at.Line)}
}

func (o *origins) origin(at fileLine) Origin { return Origin{o.files[at.file], int(at.line)} }

// Writer takes the rows of one import and stores what is new.
type Writer[T any] interface {
	Add(Origin, T) error
	// Finish must be called after the last row.
	Finish() error
}

// Import is an open import transaction.
type Import struct {
	Market     market.Market
	ctx        context.Context
	tx         *sql.Tx
	id         int64
	options    ImportOptions
	report     ImportReport
	securities securities
	terms      importTerms
	from       market.Date // the earliest day that it has changed
	writing    errgroup.Group
}

// behind starts a write that goes on beside the import, once the one before has ended.
func (im *Import) behind(write func() error) error {
	err := im.catchUp()
	if err == nil {
		im.writing.Go(write)
	}
	return err
}

// catchUp waits for that write. It comes before any other use of the transaction, which a failed write may have ended.
func (im *Import) catchUp() error { return im.writing.Wait() }

// importTerms is what undoing needs to know of an import. Two keys are those of the settings that it upholds.
type importTerms struct {
	UsesMarket bool         `json:"market"`
	Synthetic  bool         `json:"synthetic"`
	Replace    bool         `json:"replace"`
	Labels     LabelOptions `json:"labels"`
	Journalled bool         `json:"journalled"`
}

// standing picks the imports that were not undone.
const standing = "kind <> 'undone'"

var errNothingNew = errors.New("nothing new")

// Import runs fill in one transaction. If it fails, or adds nothing, the
// workspace stays as it was.
func (w *Workspace) Import(ctx context.Context, options ImportOptions, fill func(*Import) error) (ImportReport, error) {
	im := &Import{ctx: ctx, options: options, from: market.Never}
	im.terms = importTerms{UsesMarket: options.Market != "", Synthetic: options.Synthetic, Replace: options.Replace}
	im.report = ImportReport{Kind: options.Kind, Name: options.Name, Rejections: []ingest.Rejection{}}
	err := w.write(ctx, func(tx *sql.Tx) error {
		im.tx = tx
		if err := im.begin(); err != nil {
			return err
		}
		if err := cmp.Or(fill(im), im.catchUp()); err != nil {
			return err
		}
		return im.end()
	})
	if errors.Is(err, errNothingNew) {
		err = nil
	}
	return im.report, err
}

// MarketOrDefault returns the market, or China while there is none.
func (s Settings) MarketOrDefault() market.Market { return cmp.Or(s.Market, market.China) }

// Admit refuses data of another market than the workspace's.
func (s Settings) Admit(m market.Market) error {
	if s.Market != "" && m != s.Market {
		return fmt.Errorf("this workspace holds the %s market; use another workspace (-w) for %s", s.Market, m)
	}
	return nil
}

func (im *Import) begin() error {
	settings, err := readSettings(im.ctx, im.tx)
	if err != nil {
		return err
	}
	im.Market = cmp.Or(im.options.Market, settings.MarketOrDefault())
	if err := settings.Admit(im.Market); err != nil {
		return err
	}
	if im.securities, err = readSecurities(im.ctx, im.tx); err != nil {
		return err
	}
	err = im.tx.QueryRowContext(im.ctx, "SELECT EXISTS (SELECT 1 FROM imports WHERE kind = ? AND name = ?)", im.options.Kind, im.options.Name).Scan(&im.terms.Journalled)
	if err != nil {
		return err
	}
	im.id, err = insert(im.ctx, im.tx, "INSERT INTO imports (kind, name, imported_at, report) VALUES (?, ?, ?, '{}')",
		im.options.Kind, im.options.Name, time.Now().Unix())
	return err
}

func (im *Import) end() error {
	report := &im.report
	slices.SortStableFunc(report.Rejections, func(a, b ingest.Rejection) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	report.Rejected = len(report.Rejections)
	switch {
	case report.Rows == 0 && report.Duplicates == 0 && report.Rejected > 0:
		return fmt.Errorf("no row could be imported (%d rejected); the first: %s", report.Rejected, report.Rejections[0])
	case report.Rows == 0:
		return errNothingNew
	}
	report.ID = im.id
	return im.save()
}

func (im *Import) save() error {
	_, err := im.tx.ExecContext(im.ctx, `UPDATE imports SET report = ?1, terms = ?6 WHERE id = ?2;
		INSERT OR REPLACE INTO changes SELECT id, kind, name, ?7, 0 FROM imports WHERE id = ?2;
		INSERT OR IGNORE INTO settings SELECT 'market', ?3 WHERE ?4;
		INSERT OR IGNORE INTO settings SELECT 'synthetic', 'true' WHERE ?5`,
		asJSON{im.report}, im.id, im.Market, im.terms.UsesMarket, im.terms.Synthetic, asJSON{im.terms}, im.from)
	return err
}

func (im *Import) changed(day market.Date) { im.from = min(im.from, day) }

// Read records how a file was understood, and the rows that were not.
func (im *Import) Read(file ingest.Summary, rejections []ingest.Rejection) {
	im.report.Files, im.report.Rejections = append(im.report.Files, file), append(im.report.Rejections, rejections...)
}

func (im *Import) reject(at Origin, column, cause string) {
	im.report.Rejections = append(im.report.Rejections, ingest.Rejection{File: at.File, Line: at.Line, Column: column, Cause: cause})
}

func (im *Import) count(isNew bool) {
	if isNew {
		im.report.Rows++
	} else {
		im.report.Duplicates++
	}
}

func insert(ctx context.Context, tx *sql.Tx, query string, args ...any) (int64, error) {
	result, err := tx.ExecContext(ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

// ImportRecord is a past import.
type ImportRecord struct {
	ImportedAt int64 `json:"imported_at" doc:"Unix seconds"`
	ImportReport
}

// Imports lists the imports, oldest first.
func (w *Workspace) Imports(ctx context.Context) ([]ImportRecord, error) {
	return list(ctx, w.db, (*ImportRecord).columns, "SELECT id, imported_at, report, name FROM imports WHERE "+standing+" ORDER BY id")
}

func (r *ImportRecord) columns() []any {
	return []any{&r.ID, &r.ImportedAt, asJSON{&r.ImportReport}, &r.Name}
}

// RecentImports lists the imports, newest first, without their rejected rows.
func (w *Workspace) RecentImports(ctx context.Context) ([]ImportRecord, error) {
	return list(ctx, w.db, (*ImportRecord).columns, "SELECT id, imported_at, json_remove(report, '$.rejections'), name FROM imports WHERE "+standing+" ORDER BY id DESC")
}

// ImportByID reads one past import.
func (w *Workspace) ImportByID(ctx context.Context, id int64) (ImportRecord, error) {
	return readImport(ctx, w.db, id)
}

func readImport(ctx context.Context, q querier, id int64) (record ImportRecord, err error) {
	err = q.QueryRowContext(ctx, "SELECT id, imported_at, report, name FROM imports WHERE id = ? AND "+standing, id).Scan(record.columns()...)
	if errors.Is(err, sql.ErrNoRows) {
		err = fmt.Errorf("there is no import %d; tidings imports lists them", id)
	}
	return record, err
}
