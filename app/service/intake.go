package service

import (
	"context"
	"errors"
	"path/filepath"
	"sync"

	"tidings/core/figure"
	"tidings/core/ingest"
	"tidings/core/market"
	"tidings/core/store"
)

// Intake takes files from the window into the workspace, one import at a time, and keeps the index of texts up to date.
type Intake struct {
	service  *Service
	uploads  uploads
	indexing sync.Mutex

	mutex    sync.Mutex
	cancel   context.CancelFunc // of the import in progress, if any
	progress ImportProgress
	// unrecorded holds the imports that added nothing, so that their rejected rows can be seen. Their ids are -1, -2 and so on.
	unrecorded []store.ImportReport
}

// NewIntake clears away abandoned uploads, and starts indexing any texts that need it.
func (s *Service) NewIntake() *Intake {
	in := &Intake{service: s, uploads: uploads(filepath.Join(s.workspace.Dir, "cache", "uploads"))}
	in.uploads.sweep()
	in.Index()
	return in
}

// Index brings the index of texts up to date in the background, unless that is under way.
// It ends with the workspace. A failure only leaves searches slower, until the next call.
func (in *Intake) Index() {
	if behind, _ := in.service.workspace.Unindexed(context.Background()); behind > 0 && in.indexing.TryLock() {
		go func() {
			defer in.indexing.Unlock()
			_ = in.service.IndexTexts(context.Background())
		}()
	}
}

// Upload adds a part to the copy of a file, or starts a copy if source has no id.
func (in *Intake) Upload(source Source, offset int64, content []byte) (Source, error) {
	return in.uploads.write(source, offset, content)
}

// Discard deletes uploaded copies.
func (in *Intake) Discard(sources []Source) error { return in.uploads.remove(sources...) }

// FileImport is an ImportRequest as the window makes it.
type FileImport struct {
	Sources    []Source          `json:"sources"`
	Kind       string            `json:"kind,omitempty" doc:"A preview guesses it if it is absent"`
	Name       string            `json:"name,omitempty"`
	Market     market.Market     `json:"market,omitempty"`
	Columns    map[string]string `json:"columns,omitempty" doc:"Our columns' headers in the file; an empty one leaves a column unread"`
	Encoding   string            `json:"encoding,omitempty"`
	DateOrder  string            `json:"date_order,omitempty"`
	Sheet      string            `json:"sheet,omitempty"`
	Ticker     string            `json:"ticker,omitempty"`
	LabelKnown string            `json:"label_known,omitempty"`
	Labels     []string          `json:"labels,omitempty"`
	Replace    bool              `json:"replace,omitempty"`
}

func (in *Intake) request(f FileImport) (ImportRequest, error) {
	r := ImportRequest{
		Options: ingest.Options{Market: f.Market, Columns: f.Columns, Encoding: f.Encoding, DateOrder: f.DateOrder, Sheet: f.Sheet, Ticker: f.Ticker},
		Kind:    f.Kind, Name: f.Name, LabelKnown: f.LabelKnown, Labels: f.Labels, Replace: f.Replace,
	}
	for _, source := range f.Sources {
		path, err := in.uploads.path(source)
		if err != nil {
			return r, err
		}
		r.Files, r.names = append(r.Files, path), append(r.names, source.Name)
	}
	return r, nil
}

// Preview is Service.Preview.
func (in *Intake) Preview(ctx context.Context, f FileImport) (ImportPreview, error) {
	r, err := in.request(f)
	if err != nil {
		return ImportPreview{}, err
	}
	return in.service.Preview(ctx, r)
}

// shownRejections is the most rejected rows that the window is sent.
const shownRejections = 200

func abridged(report store.ImportReport) store.ImportReport {
	report.Rejections = report.Rejections[:min(len(report.Rejections), shownRejections)]
	return report
}

// Import imports the files and deletes their uploaded copies. After a failure the copies stay, for another try.
func (in *Intake) Import(ctx context.Context, f FileImport) (store.ImportReport, error) {
	r, err := in.request(f)
	if err != nil {
		return store.ImportReport{}, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if !in.begin(cancel) {
		return store.ImportReport{}, errors.New("another import is in progress; wait for it to end")
	}
	r.progress = func(progress ImportProgress) {
		in.mutex.Lock()
		defer in.mutex.Unlock()
		in.progress = progress
	}
	report, err := in.service.Import(ctx, r)
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.cancel, in.progress = nil, ImportProgress{}
	switch {
	case err != nil && ctx.Err() != nil:
		return report, errors.New("the import was cancelled, and nothing of it was stored")
	case err != nil:
		return report, err
	case report.ID == 0:
		report.ID = -int64(len(in.unrecorded)) - 1
		in.unrecorded = append(in.unrecorded, report)
	}
	_ = in.Discard(f.Sources) // the import stands, and a sweep will try again
	in.Index()
	return abridged(report), nil
}

func (in *Intake) begin(cancel context.CancelFunc) bool {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if in.cancel != nil {
		return false
	}
	in.cancel = cancel
	return true
}

// Progress says how far the import in progress has read.
func (in *Intake) Progress() ImportProgress {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return in.progress
}

// Cancel undoes the import in progress, if there is one.
func (in *Intake) Cancel() {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if in.cancel != nil {
		in.cancel()
	}
}

// History lists the past imports, newest first, without their rejected rows.
func (in *Intake) History(ctx context.Context) ([]store.ImportRecord, error) {
	return in.service.workspace.RecentImports(ctx)
}

// Report reads a past import, with the first of its rejected rows.
func (in *Intake) Report(ctx context.Context, id int64) (store.ImportReport, error) {
	report, err := in.wholeReport(ctx, id)
	return abridged(report), err
}

func (in *Intake) wholeReport(ctx context.Context, id int64) (store.ImportReport, error) {
	in.mutex.Lock()
	unrecorded := in.unrecorded
	in.mutex.Unlock()
	if id < 0 && id >= -int64(len(unrecorded)) {
		return unrecorded[-id-1], nil
	}
	record, err := in.service.workspace.ImportByID(ctx, id)
	return record.ImportReport, err
}

// Rejections lays out the rejected rows of an import, for export.
func (in *Intake) Rejections(ctx context.Context, id int64) (figure.Sheet, error) {
	report, err := in.wholeReport(ctx, id)
	return figure.RejectionSheet(report.Rejections), err
}
