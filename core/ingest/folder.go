package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tidings/core/table"
)

// Input is a file to read, with the options that find and name it.
type Input struct {
	Path    string
	Options Options
}

// Folder is the tables that a path stands for: those in a folder or a zip archive, or else the file itself.
type Folder struct {
	Inputs  []Input
	name    string
	listing *table.Listing // nil for a single file
	leftOut []string
	alike   map[string]*likeness
	kept    []*likeness
}

// likeness is the summary of the first of several files that were read in the same way.
type likeness struct {
	Summary
	more int
}

// Expand lists the tables at path. They can be read until the folder is closed.
func Expand(path string, o Options) (*Folder, error) {
	f := &Folder{name: cmp.Or(o.ShownAs, path), alike: map[string]*likeness{}}
	if o.listed != nil || !table.HoldsFiles(path) {
		o.ShownAs = f.name
		f.Inputs = []Input{{path, o}}
		return f, nil
	}
	var err error
	if f.listing, err = table.List(path); err != nil {
		return nil, inFile(f.name, err)
	}
	shown := func(inner string) string {
		within, err := filepath.Rel(path, inner)
		if err != nil {
			return inner
		}
		return filepath.Join(f.name, within)
	}
	others := f.listing.Others
	for _, file := range f.listing.Files {
		if vendors().describesData(filepath.Base(file.Path)) {
			others = append(others, file.Path)
		} else if o.Only == nil || o.Only[file.Path] {
			o.listed, o.ShownAs = &file, shown(file.Path)
			f.Inputs = append(f.Inputs, Input{file.Path, o})
		}
	}
	for _, other := range others {
		if o.Only == nil {
			f.leftOut = append(f.leftOut, fmt.Sprintf("%s: not a table", shown(other)))
		}
	}
	if len(f.Inputs) == 0 {
		return nil, errors.Join(inFile(f.name, errors.New("there is no table in it; Tidings reads .csv, .tsv, .txt, .jsonl, .xlsx and .parquet")), f.Close())
	}
	return f, nil
}

// Close releases the archives.
func (f *Folder) Close() error {
	if f.listing == nil {
		return nil
	}
	return f.listing.Close()
}

// misplaced is the error of a file that holds nothing for this import, which is no reason to refuse its folder.
type misplaced struct{ error }

// Excuses reports whether err, from reading one of the inputs, only leaves that file out.
func (f *Folder) Excuses(err error) bool {
	if f.listing == nil || !errors.As(err, new(misplaced)) && !errors.Is(err, table.ErrEmpty) {
		return false
	}
	f.leftOut = append(f.leftOut, err.Error())
	return true
}

// particular matches what differs between the notes of files that were read alike: quotations and tickers.
var particular = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\^?[A-Z0-9][A-Z0-9.-]*\b`)

// Record takes the summary of one of the inputs.
func (f *Folder) Record(s Summary) {
	key := fmt.Sprint(s.Columns, s.Ignored, particular.ReplaceAllString(strings.Join(s.Notes, "\n"), ""))
	if first := f.alike[key]; first != nil {
		first.more++
		return
	}
	f.alike[key] = &likeness{Summary: s}
	f.kept = append(f.kept, f.alike[key])
}

// Summaries has one summary for each way in which files were read. It fails if every file was left out.
func (f *Folder) Summaries() ([]Summary, error) {
	if len(f.kept) == 0 {
		return nil, errors.New(f.leftOut[len(f.leftOut)-1])
	}
	var summaries []Summary
	for _, first := range f.kept {
		s := first.Summary
		if first.more > 0 {
			s.File, s.Notes = f.name, append(slices.Clip(s.Notes), fmt.Sprintf("%d more files were read in the same way as %s", first.more, s.File))
		}
		summaries = append(summaries, s)
	}
	summaries[0].Notes = append(summaries[0].Notes, f.LeftOut()...)
	return summaries, nil
}

// LeftOut says how many files were left out, and why the first were.
func (f *Folder) LeftOut() []string {
	const listed = 20
	if len(f.leftOut) == 0 {
		return nil
	}
	return append([]string{fmt.Sprintf("files left out of %s: %d", f.name, len(f.leftOut))}, f.leftOut[:min(len(f.leftOut), listed)]...)
}
