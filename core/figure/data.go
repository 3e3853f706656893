package figure

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tidings/core/store"
)

// DataTitle heads the table of the files behind a sheet.
const DataTitle = "Data sources"

// Cited returns a sheet that ends with the data behind it, and whose source lines name their files.
// Folders are left out, since a report goes to other people.
func Cited(sheet Sheet, sets []store.Dataset) Sheet {
	const minute = "2006-01-02 15:04"
	table := Table{
		Title: DataTitle, Note: "Rows are those that an import added or changed. Times are in UTC.", Verbatim: []int{1, 2}, Rows: [][]string{},
		Columns: []Column{{Name: "Data"}, {Name: "Name"}, {Name: "Files"}, {Name: "Imported at"}, {Name: "Period"}, {"Rows", true}, {"Rows rejected", true}},
	}
	kinds := map[string]string{
		"prices": "Daily prices", "index": "Index levels", "securities": "Securities", "members": "Universe members", "calendar": "Trading calendar",
		"texts": "Corpus", "factor": "Factor", "series": "Series",
	}
	for _, d := range sets {
		files := fileNames(d.Files)
		table.Rows = append(table.Rows, []string{
			kinds[d.Kind], d.Name, listFiles(files), span(d.FirstImported.Format(minute), d.LastImported.Format(minute)), span(d.From, d.To), count(d.Rows), count(d.Rejected),
		})
		if slices.Contains([]string{"prices", "texts", "factor", "series"}, d.Kind) {
			sheet.Sources = appendNew(sheet.Sources, files...)
		}
	}
	sheet.Appendix, sheet.Charts = append(slices.Clip(sheet.Appendix), table), slices.Clone(sheet.Charts)
	for i := range sheet.Charts {
		sheet.Charts[i].Sources = sheet.Sources
	}
	return sheet
}

func fileNames(paths []string) (names []string) {
	for _, path := range paths {
		names = appendNew(names, filepath.Base(path))
	}
	return names
}

// listFiles names a few files in full, and of many the first, the last and their number.
func listFiles(names []string) string {
	const few = 4
	switch {
	case len(names) == 0:
		return Missing
	case len(names) > few:
		return fmt.Sprintf("%s … %s (%d)", names[0], names[len(names)-1], len(names))
	}
	return strings.Join(names, ", ")
}

func span(from, to string) string {
	switch from {
	case "":
		return Missing
	case to:
		return from
	}
	return from + " to " + to
}
