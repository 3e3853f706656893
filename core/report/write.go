package report

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tidings/core/figure"
	"tidings/core/market"
	"tidings/core/whole"
)

// file is a drawn file that is not yet saved.
type file struct {
	path    string
	content []byte
}

// Output says what to save of a sheet, and where.
type Output struct {
	// Path ends in .pdf, .html or .xlsx for the report, or in .png, .svg, .pdf or .csv for one chart.
	// A folder, or a path without an extension, gets each chart as ID.png, ID.svg and ID.csv.
	Path string
	// Chart is the ID of the only chart to save.
	Chart string
	Size  Size
}

// Write saves the whole sheet at a path.
func Write(path string, sheet figure.Sheet) ([]string, error) { return Output{Path: path}.Write(sheet) }

// Write saves the sheet and returns the files written. Parent folders are created.
// Nothing is saved until everything is drawn, and each file is replaced atomically.
func (o Output) Write(sheet figure.Sheet) ([]string, error) {
	files, err := o.draw(sheet)
	if err != nil {
		return nil, err
	}
	var written []string
	for _, f := range files {
		if err := os.MkdirAll(filepath.Dir(f.path), 0o777); err != nil {
			return written, err
		}
		if err := whole.WriteFile(f.path, f.content); err != nil {
			return written, fmt.Errorf("cannot save %s: %w", f.path, err)
		}
		written = append(written, f.path)
	}
	return written, nil
}

// Check refuses what no sheet could be saved as, so that a command can fail before it computes.
func (o Output) Check() error {
	const choices = "name a .pdf, .html or .xlsx file, a .png, .svg or .csv file for one chart, or a folder for every chart"
	format := o.format()
	switch {
	case o.Path == "":
		return errors.New("the report has no path; " + choices)
	case !slices.Contains([]string{"", "pdf", "html", "xlsx", "png", "svg", "csv"}, format):
		return fmt.Errorf("%s: cannot write a report as .%s; %s", o.Path, format, choices)
	case o.Chart != "" && (format == "html" || format == "xlsx"):
		return fmt.Errorf("cannot write a chart as %q; choose png, svg, pdf or csv", format)
	case o.isReport() && o.Size != Size{}:
		return errors.New("a size applies to charts, not to a whole report; name one with --chart, or write them all to a folder")
	}
	_, err := o.Size.Completed()
	return err
}

// format is the path's extension, or nothing for a folder.
func (o Output) format() string {
	if info, err := os.Stat(o.Path); err == nil && info.IsDir() {
		return ""
	}
	return strings.TrimPrefix(strings.ToLower(filepath.Ext(o.Path)), ".")
}

func (o Output) isReport() bool {
	return o.Chart == "" && slices.Contains([]string{"pdf", "html", "xlsx"}, o.format())
}

func (o Output) draw(sheet figure.Sheet) ([]file, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	if o.isReport() {
		var content bytes.Buffer
		err := Render(&content, o.format(), sheet)
		return []file{{o.Path, content.Bytes()}}, err
	}
	charts, err := o.choose(sheet.Charts)
	if err != nil {
		return nil, err
	}
	var files []file
	var drawn []figure.Chart // by file
	for _, chart := range charts {
		chart.Language = sheet.Language
		paths := []string{o.Path}
		if stem := filepath.Join(o.Path, chart.ID); o.format() == "" {
			paths = []string{stem + ".png", stem + ".svg", stem + ".csv"}
		}
		for _, path := range paths {
			files, drawn = append(files, file{path: path}), append(drawn, chart)
		}
	}
	failures := make([]error, len(files))
	market.EachRow(0, len(files), func(_ *struct{}, i int) {
		var content bytes.Buffer
		failures[i] = RenderChart(&content, strings.ToLower(filepath.Ext(files[i].path)[1:]), drawn[i], sheet.Synthetic, o.Size)
		files[i].content = content.Bytes()
	})
	return files, cmp.Or(failures...)
}

// choose returns the charts to save.
func (o Output) choose(charts []figure.Chart) ([]figure.Chart, error) {
	if len(charts) == 0 {
		return nil, errors.New("the report has no charts; name a .pdf, .html or .xlsx file")
	}
	var ids []string
	for i, chart := range charts {
		taken := slices.ContainsFunc(ids, func(id string) bool { return strings.EqualFold(id, chart.ID) }) // as some file systems compare names
		if taken || !filepath.IsLocal(chart.ID) || filepath.Base(chart.ID) != chart.ID {
			return nil, fmt.Errorf("chart id %q is not a unique file name", chart.ID)
		}
		if ids = append(ids, chart.ID); chart.ID == o.Chart {
			return charts[i : i+1], nil
		}
	}
	if o.Chart == "" && (o.format() == "" || len(charts) == 1) {
		return charts, nil
	}
	return nil, fmt.Errorf("choose one of this report's charts with --chart: %s", strings.Join(ids, ", "))
}
