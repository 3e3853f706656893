package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rivo/uniseg"

	"tidings/core/figure"
	"tidings/core/study"
	"tidings/core/tally"
)

func (a *app) line(format string, args ...any) { fmt.Fprintf(a.stdout, format+"\n", args...) }

// say prints a line in the reader's language.
func (a *app) say(format string, args ...any) {
	a.line("%s", a.reader.Text(fmt.Sprintf(format, args...)))
}

func (a *app) markSynthetic(synthetic bool) {
	if synthetic {
		a.say("SYNTHETIC DATA: generated, not a real market.")
	}
}

func (a *app) leftOut(counts tally.Counts) {
	if len(counts) > 0 {
		a.say("Left out: %s.", counts)
	}
}

// table prints aligned columns; Chinese characters are two cells wide.
func (a *app) table(t figure.Table) {
	header, widths := make([]string, len(t.Columns)), make([]int, len(t.Columns))
	for i, column := range t.Columns {
		header[i] = column.Name
	}
	rows := append([][]string{header}, t.Rows...)
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell))
			if cells[i] = cell + padding; t.Columns[i].Numeric {
				cells[i] = padding + cell
			}
		}
		a.line("%s", strings.TrimRight(strings.Join(cells, "  "), " "))
	}
	if t.Note != "" {
		a.line("%s", t.Note)
	}
}

// textTable starts a table; a column whose name begins with # is numeric.
func textTable(names ...string) figure.Table {
	var t figure.Table
	for _, name := range names {
		plain, numeric := strings.CutPrefix(name, "#")
		t.Columns = append(t.Columns, figure.Column{Name: plain, Numeric: numeric})
	}
	return t
}

func addRow(t *figure.Table, cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = fmt.Sprint(cell)
	}
	t.Rows = append(t.Rows, row)
}

// observer prints each new stage of a run, and its progress every few seconds.
func (a *app) observer(name string) study.Observer {
	const interval = 1500 * time.Millisecond
	pick := a.reader.Language.Pick
	var mutex sync.Mutex
	var last study.Progress
	var printed time.Time
	return study.Observer{
		Log: func(line string) {
			mutex.Lock()
			defer mutex.Unlock()
			fmt.Fprintf(a.stderr, "%s: %s\n", name, line)
		},
		Progress: func(p study.Progress) {
			mutex.Lock()
			defer mutex.Unlock()
			if p.Stage == last.Stage && p.Fold == last.Fold && p.Setting == last.Setting && time.Since(printed) < interval {
				return
			}
			last, printed = p, time.Now()
			text := a.reader.Text(p.Stage)
			if p.Fold > 0 {
				text = fmt.Sprintf(pick("fold %d/%d, %s", "第 %d/%d 折，%s"), p.Fold, p.Folds, text)
			}
			if p.Setting > 0 {
				text = fmt.Sprintf(pick("setting %d/%d, %s", "参数组合 %d/%d，%s"), p.Setting, p.Settings, text)
			}
			if p.Total > 0 {
				text += fmt.Sprintf(" %d/%d", p.Done, p.Total)
			}
			for _, metric := range slices.Sorted(maps.Keys(p.Metrics)) {
				text += fmt.Sprintf(", %s %.4g", metric, p.Metrics[metric])
			}
			fmt.Fprintf(a.stderr, "%s: %s\n", name, text)
		},
	}
}
