package cli

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/ingest"
	"tidings/core/table"
)

// guessKind is the kind that has each file's own guessed.
const guessKind = "auto"

// previewImport fails, after printing, if an import would.
func (a *app) previewImport(ctx context.Context, s *service.Service, r service.ImportRequest) error {
	if r.Kind == guessKind {
		r.Kind = ""
	} else {
		r.Name = cmp.Or(r.Name, table.Stem(r.Files[0]))
	}
	var previews []service.ImportPreview
	var problems error
	for _, file := range r.Files {
		r.Files = []string{file}
		preview, err := s.Preview(ctx, r)
		if err != nil {
			return err
		}
		if previews = append(previews, preview); preview.Problem != "" {
			problems = errors.Join(problems, errors.New(preview.Problem))
		}
	}
	return errors.Join(problems, a.show(previews, func() {
		for _, p := range previews {
			a.fileSummary(p.Summary)
			a.excerpt("As written", p.Written)
			a.excerpt("As it would be stored", p.Read)
			for _, rejection := range p.Rejections {
				a.line("rejected: %s", rejection)
			}
			if p.Checked > 0 {
				a.line("\n%s: %d of the first %d rows would be rejected; nothing was stored\n", strings.TrimSpace(p.Kind+" "+p.Name), p.Rejected, p.Checked)
			}
		}
	}))
}

func (a *app) excerpt(title string, e ingest.Excerpt) {
	if len(e.Header) == 0 {
		return
	}
	var t figure.Table
	for _, name := range e.Header {
		t.Columns = append(t.Columns, figure.Column{Name: oneLine(name)})
	}
	for _, row := range e.Rows {
		cells := make([]any, len(row))
		for i, cell := range row {
			cells[i] = oneLine(cell)
		}
		addRow(&t, cells...)
	}
	a.line("\n== %s", title)
	a.table(t)
}

// oneLine keeps users' text from breaking a line or steering the terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
