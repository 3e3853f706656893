package service

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/notice"
	"tidings/core/revision"
	"tidings/core/study"
	"tidings/core/table"
	"tidings/core/tally"
)

// ExportKinds lists what can be exported.
func ExportKinds() []string {
	return []string{"prices", "index", "texts", "corrections", "revisions", "scores", "factor", "alphalens", "qlib"}
}

// Exported says what an export wrote.
type Exported struct {
	File      string `json:"file"`
	Rows      int    `json:"rows"`
	Synthetic bool   `json:"synthetic"`
}

// grid is a table on its way to a file.
type grid struct {
	columns []table.Column
	rows    iter.Seq[[]any]
}

// Export writes data under the product's own column names, which Import accepts, or a factor as alphalens or qlib wants it.
// The name may be empty where the workspace has only one corpus or factor.
func (s *Service) Export(ctx context.Context, kind, name, path string) (Exported, error) {
	overview, err := s.Overview(ctx)
	if err != nil {
		return Exported{}, err
	}
	if name == "" {
		if name, err = onlyName(kind, overview); err != nil {
			return Exported{}, err
		}
	}
	var g grid
	switch kind {
	case "prices":
		g, err = barGrid(ctx, s.workspace.ImportedPrices)
	case "index":
		g, err = barGrid(ctx, s.workspace.IndexLevels)
	case "texts":
		g, err = s.textGrid(ctx, name, overview.Market)
	case "corrections":
		g, err = s.correctionGrid(ctx, name, overview)
	case "revisions":
		g, err = s.revisionGrid(ctx, name, overview.Market)
	case "scores":
		g, err = s.scoreGrid(ctx, name, overview.Market)
	case "factor":
		g, err = s.factorGrid(ctx, name)
	case "alphalens":
		g, err = s.alphalensGrid(ctx, name)
	case "qlib":
		g, err = s.qlibGrid(ctx, name)
	default:
		err = fmt.Errorf("cannot export %q; the kinds are %s", kind, strings.Join(ExportKinds(), ", "))
	}
	if err != nil {
		return Exported{}, err
	}
	exported := Exported{File: path, Synthetic: overview.Synthetic}
	err = table.Write(path, g.columns, func(yield func([]any) bool) {
		for row := range g.rows {
			if exported.Rows++; !yield(row) {
				return
			}
		}
	})
	return exported, err
}

func onlyName(kind string, overview Overview) (string, error) {
	var names []string
	switch kind {
	case "texts", "corrections", "revisions":
		for _, c := range overview.Corpora {
			names = append(names, c.Name)
		}
	case "scores", "factor", "alphalens", "qlib":
		for _, f := range overview.Factors {
			names = append(names, f.Name)
		}
	default:
		return "", nil
	}
	switch len(names) {
	case 0:
		return "", errors.New("this workspace has no " + kind + " to export")
	case 1:
		return names[0], nil
	}
	return "", fmt.Errorf("name the %s to export: %s", kind, strings.Join(names, ", "))
}

func columns(kind table.Type, names ...string) []table.Column {
	list := make([]table.Column, len(names))
	for i, name := range names {
		list[i] = table.Column{Name: name, Type: kind}
	}
	return list
}

// exporting goes through a list, and tells the user how far it has come.
func exporting[T any](ctx context.Context, list []T) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		done := notice.Count(ctx, "writing the file", len(list))
		for i := 0; i < len(list) && yield(i, list[i]); i++ {
			done(1)
		}
	}
}

// panelGrid has a row for each date and ticker at which the first panel has a value.
func panelGrid(ctx context.Context, names []string, panels []market.Panel) grid {
	return grid{slices.Concat(columns(table.Text, "date", "ticker"), columns(table.Number, names...)), func(yield func([]any) bool) {
		row := make([]any, 2+len(panels))
		for t, date := range exporting(ctx, panels[0].Dates) {
			row[0] = date.String()
			for stock, ticker := range panels[0].Tickers {
				if math.IsNaN(panels[0].Get(t, stock)) {
					continue
				}
				row[1] = ticker
				for i := range panels {
					row[2+i] = panels[i].Get(t, stock)
				}
				if !yield(row) {
					return
				}
			}
		}
	}}
}

func barGrid(ctx context.Context, load func(context.Context) (*market.Prices, error)) (grid, error) {
	prices, err := load(ctx)
	if err != nil {
		return grid{}, err
	}
	names, panels := []string{market.Close.String()}, []market.Panel{prices.Fields[market.Close]}
	for f, panel := range prices.Fields {
		if market.Field(f) != market.Close && panel.Values != nil {
			names, panels = append(names, market.Field(f).String()), append(panels, panel)
		}
	}
	return panelGrid(ctx, names, panels), nil
}

func (s *Service) factorGrid(ctx context.Context, name string) (grid, error) {
	_, values, err := s.workspace.Factor(ctx, name)
	return panelGrid(ctx, []string{"value"}, []market.Panel{values}), err
}

// stamp writes an instant in local time with its zone, and a bare date as it came.
func stamp(t time.Time, m market.Market, dateOnly bool) string {
	switch local := t.In(m.Zone()); {
	case t.IsZero():
		return ""
	case dateOnly:
		return local.Format(time.DateOnly)
	case t.Equal(m.At(market.DateOf(local), 0)): // a local midnight would be read back as a bare date
		return t.UTC().Format(time.RFC3339)
	default:
		return local.Format(time.RFC3339)
	}
}

func (s *Service) textGrid(ctx context.Context, name string, m market.Market) (grid, error) {
	mentions, err := s.workspace.Mentions(ctx, name)
	header := columns(table.Text, "time", "ticker", "title", "body", "label", "source", "received_at")
	reports := slices.ContainsFunc(mentions, func(m corpus.Mention) bool { return m.Report != corpus.Report{} })
	if reports {
		header = slices.Concat(header, columns(table.Text, "broker"), columns(table.Number, "fiscal_year", "forecast", "revision"))
	}
	return grid{header, func(yield func([]any) bool) {
		for _, t := range exporting(ctx, mentions) {
			row := []any{stamp(t.Published, m, t.DateOnly), t.Ticker, t.Title, t.Body, nil, t.Source, stamp(t.Received, m, false)}
			if t.Label != nil {
				row[4] = t.Label.Text
			}
			if reports {
				row = append(row, reportCells(t.Report)...)
			}
			if !yield(row) {
				return
			}
		}
	}}, err
}

func reportCells(r corpus.Report) []any {
	cells := []any{r.Broker, nil, nil, nil}
	if r.FiscalYear != 0 {
		cells[1] = float64(r.FiscalYear)
	}
	if r.Forecast != nil {
		cells[2] = *r.Forecast
	}
	if r.Revision != nil {
		cells[3] = *r.Revision
	}
	return cells
}

// revisionGrid has a row for each report, as a model is given it.
func (s *Service) revisionGrid(ctx context.Context, name string, m market.Market) (grid, error) {
	mentions, err := s.workspace.Mentions(ctx, name)
	if err != nil {
		return grid{}, err
	}
	reports, err := revision.Resolve(mentions, revision.ProseOf, new(tally.Counts))
	header := slices.Concat(columns(table.Text, "time", "received_at", "ticker", "broker"), columns(table.Number, "fiscal_year", "revision"),
		columns(table.Text, "revision_source", "title", "body"))
	return grid{header, func(yield func([]any) bool) {
		for _, r := range exporting(ctx, reports) {
			cells, read := reportCells(r.Report), revision.Masked(r.Mention)
			if !yield([]any{stamp(r.Published, m, r.DateOnly), stamp(r.Received, m, false), r.Ticker, cells[0], cells[1], cells[3], string(r.Origin), read.Title, read.Body}) {
				return
			}
		}
	}}, err
}

func (s *Service) scoreGrid(ctx context.Context, name string, m market.Market) (grid, error) {
	info, scores, err := s.workspace.RunScores(ctx, name)
	if err != nil {
		return grid{}, err
	}
	run, err := study.RecordOf(info)
	if err != nil {
		return grid{}, err
	}
	if run.Blend != nil {
		return grid{}, fmt.Errorf("%q is a blend, which has no scores; export it as a factor", name)
	}
	mentions, err := s.workspace.Mentions(ctx, run.Spec.Texts)
	documents := map[int64]*corpus.Document{}
	for _, mention := range mentions {
		documents[mention.ID] = mention.Document
	}
	header := slices.Concat(columns(table.Text, "date", "ticker"), columns(table.Number, "score", "fold"), columns(table.Text, "time", "title", "body"))
	return grid{header, func(yield func([]any) bool) {
		for _, score := range exporting(ctx, scores) {
			d := documents[score.Document]
			if !yield([]any{score.Date.String(), score.Ticker, score.Score, float64(score.Fold), stamp(d.Published, m, d.DateOnly), d.Title, d.Body}) {
				return
			}
		}
	}}, err
}
