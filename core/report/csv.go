package report

import (
	"io"
	"slices"

	"tidings/core/figure"
	"tidings/core/report/graph"
	"tidings/core/report/outline"
	"tidings/core/table"
)

// writeCSV writes a chart's values. Generated data says so in a last column.
func writeCSV(w io.Writer, chart figure.Chart, synthetic bool) error {
	columns, rows := outline.Values(chart)
	if synthetic {
		columns = append(columns, table.Column{Name: graph.SyntheticMark})
		for i := range rows {
			rows[i] = append(rows[i], "synthetic")
		}
	}
	if _, err := io.WriteString(w, "\ufeff"); err != nil { // without a byte-order mark, Excel garbles Chinese
		return err
	}
	return table.Encode(w, ".csv", columns, slices.Values(rows))
}
