package api

import (
	"bytes"
	"context"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/report"
)

// Saver asks the user where to keep a file and writes it there. It returns no path if the user declines.
type Saver func(name string, content []byte) (path string, err error)

// ReportExport asks for a report. It carries the sheet that is on screen, so
// that the file shows the same figures even if the workspace has changed since.
type ReportExport struct {
	Format string       `json:"format" enum:"pdf,html,xlsx"`
	Sheet  figure.Sheet `json:"sheet"`
}

// ChartExport asks for one chart that is on screen.
type ChartExport struct {
	Format    string       `json:"format" enum:"png,svg,pdf,csv"`
	Chart     figure.Chart `json:"chart"`
	Synthetic bool         `json:"synthetic"`
	report.Size
	Unsaved bool `json:"unsaved,omitempty" doc:"Answer with the content even in the window, for the clipboard"`
}

// LedgerExport asks for one of a backtest's full lists.
type LedgerExport struct {
	Format   string                  `json:"format" enum:"csv,xlsx"`
	List     string                  `json:"list" enum:"trades,blocked,holdings"`
	Backtest service.BacktestRequest `json:"backtest"`
}

// Exported is the outcome of an export. It has neither path nor content if the user declined to save.
type Exported struct {
	Name    string `json:"name"`
	Path    string `json:"path,omitempty" doc:"Where the window saved the file"`
	Content []byte `json:"content,omitempty" doc:"The file, for a browser to download"`
}

func registerExport(api huma.API, s *service.Service, save Saver) {
	post(api, "export/ledger", func(ctx context.Context, e LedgerExport) (Exported, error) {
		ledger, err := s.Ledger(ctx, e.Backtest)
		if err != nil {
			return Exported{}, err
		}
		return export(e.List+"."+e.Format, save, func(w io.Writer) error { return ledger.Encode(e.List, w, "."+e.Format) })
	})
	post(api, "export/report", func(_ context.Context, e ReportExport) (Exported, error) {
		return export("tidings-report."+e.Format, save, func(w io.Writer) error { return report.Render(w, e.Format, e.Sheet) })
	})
	post(api, "export/chart", func(_ context.Context, e ChartExport) (Exported, error) {
		keep := save
		if e.Unsaved {
			keep = nil
		}
		return export(e.Chart.ID+"."+e.Format, keep, func(w io.Writer) error { return report.RenderChart(w, e.Format, e.Chart, e.Synthetic, e.Size) })
	})
}

func export(name string, save Saver, draw func(io.Writer) error) (Exported, error) {
	var content bytes.Buffer
	if err := draw(&content); err != nil {
		return Exported{}, err
	}
	if save == nil {
		return Exported{Name: name, Content: content.Bytes()}, nil
	}
	path, err := save(name, content.Bytes())
	return Exported{Name: name, Path: path}, err
}

// serveFont lends the reports' font to the screen, for machines that have no Chinese font.
func serveFont(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "font/ttf")
	w.Header().Set("Cache-Control", "private, max-age=86400")
	_, _ = w.Write(report.Font()) // fails only if the client has gone
}
