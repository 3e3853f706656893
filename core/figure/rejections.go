package figure

import (
	"fmt"
	"strconv"

	"tidings/core/ingest"
)

// RejectionSheet lists the rows that an import rejected.
func RejectionSheet(rejections []ingest.Rejection) Sheet {
	const most = 100_000
	t := Table{Title: "Rejected rows", Columns: []Column{{Name: "File"}, {Name: "Line", Numeric: true}, {Name: "Column"}, {Name: "Cause"}}, Verbatim: []int{0, 2}}
	if len(rejections) > most {
		t.Note = fmt.Sprintf("These are the first %d of %d; tidings import --rejected FILE writes them all.", most, len(rejections))
	}
	for _, r := range rejections[:min(len(rejections), most)] {
		t.Rows = append(t.Rows, []string{r.File, strconv.Itoa(r.Line), r.Column, r.Cause})
	}
	return Sheet{Title: t.Title, Summary: []Table{t}}
}
