package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tidings/core/corpus"
	"tidings/core/ingest"
	"tidings/core/market"
	"tidings/core/notice"
	"tidings/core/store"
	"tidings/core/study"
	"tidings/core/table"
)

// ImportKinds lists what can be imported.
func ImportKinds() []string { return ingest.Kinds() }

// ImportRequest names files of one kind and how to read them.
type ImportRequest struct {
	// Options.Market may be empty: the workspace's own, or China in a new workspace.
	ingest.Options
	Kind  string
	Files []string
	// Name is that of the corpus, universe, factor or series; by default the first file's.
	Name       string
	LabelKnown string
	Labels     []string
	Replace    bool

	names    []string // of the files, if their paths mean nothing to the user
	progress func(ImportProgress)
}

// ImportProgress says how far an import has read.
type ImportProgress struct {
	Rows  int     `json:"rows"`
	Share float64 `json:"share" doc:"From 0 to 1; it does not move within a workbook"`
}

func asNotices(ctx context.Context) func(ImportProgress) {
	done, told := notice.Count(ctx, "reading the files", 100), 0
	return func(progress ImportProgress) {
		if percent := int(100 * progress.Share); percent > told {
			done(percent - told)
			told = percent
		}
	}
}

func (r *ImportRequest) shown(file int) string {
	if r.names == nil {
		return r.Files[file]
	}
	return r.names[file]
}

var errNoFiles = errors.New("name at least one file to import")

func (r *ImportRequest) check() error {
	switch {
	case !slices.Contains(ImportKinds(), r.Kind):
		return fmt.Errorf("cannot import %q; the kinds are %s", r.Kind, strings.Join(ImportKinds(), ", "))
	case len(r.Files) == 0:
		return errNoFiles
	case r.Kind != "texts" && (r.LabelKnown != "" || r.Labels != nil):
		return errors.New("--label-known and --labels apply to texts only")
	case r.Replace && !slices.Contains([]string{"prices", "index", "factor", "series"}, r.Kind):
		return errors.New("--replace applies to prices, index, factor and series only; to correct members or texts, import them under a new --name")
	case r.Labels != nil && (len(r.Labels) < 2 || len(slices.Compact(slices.Sorted(slices.Values(r.Labels)))) < len(r.Labels)):
		return errors.New("--labels lists two or more different labels, most negative first, such as sell,hold,buy")
	}
	if r.Market != "" {
		if _, err := market.Parse(string(r.Market)); err != nil {
			return err
		}
	}
	if !slices.Contains([]string{"texts", "members", "factor", "series"}, r.Kind) {
		r.Name = ""
		return nil
	}
	if r.Name = cmp.Or(r.Name, table.Stem(r.Files[0])); r.Kind == "members" && r.Name == market.AllStocks {
		return fmt.Errorf("%q means every stock; choose another --name", r.Name)
	}
	return study.CheckName(r.Name)
}

// Import reads the files into the workspace, all of them or none.
func (s *Service) Import(ctx context.Context, r ImportRequest) (store.ImportReport, error) {
	known, err := corpus.ParseKnown(r.LabelKnown)
	if err := errors.Join(err, r.check()); err != nil {
		return store.ImportReport{}, err
	}
	options := store.ImportOptions{Kind: r.Kind, Name: r.Name, Market: r.Market, Replace: r.Replace}
	return s.workspace.Import(ctx, options, func(im *store.Import) error {
		r.Market = im.Market
		switch r.Kind {
		case "prices":
			return load(ctx, im, r, ingest.Prices, im.Prices)
		case "index":
			return load(ctx, im, r, ingest.Index, im.Index)
		case "securities":
			return load(ctx, im, r, ingest.Securities, im.Securities)
		case "members":
			return load(ctx, im, r, ingest.Members, im.Members)
		case "calendar":
			return load(ctx, im, r, ingest.Calendar, im.Calendar)
		case "factor":
			return load(ctx, im, r, ingest.Factor, im.Factor)
		case "series":
			return load(ctx, im, r, ingest.Series, im.Series)
		default:
			return load(ctx, im, r, ingest.Texts, func() (store.Writer[corpus.Text], error) {
				return im.Texts(store.LabelOptions{Known: known, Order: r.Labels})
			})
		}
	})
}

// ImportPreview says what an import would make of its first file.
type ImportPreview struct {
	Kind   string        `json:"kind"`
	Name   string        `json:"name,omitempty" doc:"Of the corpus, universe, factor or series"`
	Market market.Market `json:"market"`
	ingest.Preview
}

// Preview reads the top of a request's first file, and stores nothing. Without a kind it guesses one.
// What would stop the import is the preview's Problem, not an error.
func (s *Service) Preview(ctx context.Context, r ImportRequest) (ImportPreview, error) {
	settings, err := s.workspace.Settings(ctx)
	if err != nil || len(r.Files) == 0 {
		return ImportPreview{}, cmp.Or(err, errNoFiles)
	}
	r.Market, r.ShownAs = cmp.Or(r.Market, settings.Market, market.China), r.shown(0)
	if r.Kind == "" {
		if r.Kind, err = ingest.GuessKind(r.Files[0], r.Options); err != nil {
			return ImportPreview{Market: r.Market, Preview: ingest.Preview{Summary: ingest.Summary{File: r.ShownAs}, Problem: err.Error()}}, nil //nolint:nilerr // the user can settle it
		}
	}
	_, err = corpus.ParseKnown(r.LabelKnown)
	err = cmp.Or(r.check(), err, settings.Admit(r.Market))
	preview := ImportPreview{r.Kind, r.Name, r.Market, ingest.Look(ctx, r.Kind, r.Files[0], r.Options)}
	if err != nil {
		preview.Problem = err.Error()
	}
	return preview, nil
}

// Imports lists the past imports with their rejected rows.
func (s *Service) Imports(ctx context.Context) ([]store.ImportRecord, error) {
	return s.workspace.Imports(ctx)
}

// WriteRejections saves an import's rejected rows as csv, parquet or xlsx.
func WriteRejections(path string, report store.ImportReport) error {
	columns := []table.Column{{Name: "file"}, {Name: "line", Type: table.Number}, {Name: "column"}, {Name: "cause"}}
	return table.Write(path, columns, func(yield func([]any) bool) {
		for _, r := range report.Rejections {
			if !yield([]any{r.File, float64(r.Line), r.Column, r.Cause}) {
				return
			}
		}
	})
}
