package report

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"tidings/core/figure"
)

// file is a drawn file that is not yet saved.
type file struct {
	path    string
	content []byte
}

// Write saves the sheet and returns the files written. A path ending in .pdf or
// .html gets the report; a folder, or a path without an extension, gets each
// chart as ID.png, ID.svg and ID.csv. Parent folders are created. Nothing is
// saved until everything is drawn, and each file is replaced atomically.
func Write(path string, sheet figure.Sheet) ([]string, error) {
	files, err := drawFiles(path, sheet)
	if err != nil {
		return nil, err
	}
	var written []string
	for _, f := range files {
		if err := os.MkdirAll(filepath.Dir(f.path), 0o777); err != nil {
			return written, err
		}
		if err := maybe.WriteFile(f.path, f.content, 0o666); err != nil {
			return written, fmt.Errorf("cannot save %s: %w", f.path, err)
		}
		written = append(written, f.path)
	}
	return written, nil
}

func drawFiles(path string, sheet figure.Sheet) ([]file, error) {
	const choices = "name a .pdf or .html file, or a folder for each chart as png, svg and csv"
	info, err := os.Stat(path)
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case path == "":
		return nil, errors.New("the report has no path; " + choices)
	case extension == "" || (err == nil && info.IsDir()):
		return drawCharts(path, sheet)
	case extension == ".pdf" || extension == ".html":
		var content bytes.Buffer
		if err := Render(&content, extension[1:], sheet); err != nil {
			return nil, err
		}
		return []file{{path, content.Bytes()}}, nil
	default:
		return nil, fmt.Errorf("%s: cannot write a report as %s; %s", path, extension, choices)
	}
}

func drawCharts(folder string, sheet figure.Sheet) ([]file, error) {
	if len(sheet.Charts) == 0 {
		return nil, errors.New("the report has no charts to put in a folder; name a .pdf or .html file")
	}
	var files []file
	taken := map[string]bool{} // in lower case, as some file systems compare names
	for _, chart := range sheet.Charts {
		name := strings.ToLower(chart.ID)
		if taken[name] || !filepath.IsLocal(name) || filepath.Base(name) != name {
			return nil, fmt.Errorf("chart id %q is not a unique file name", chart.ID)
		}
		taken[name] = true
		for _, format := range []string{"png", "svg", "csv"} {
			var content bytes.Buffer
			if err := RenderChart(&content, format, chart, sheet.Synthetic); err != nil {
				return nil, err
			}
			files = append(files, file{filepath.Join(folder, chart.ID+"."+format), content.Bytes()})
		}
	}
	return files, nil
}
