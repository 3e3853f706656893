package report

import (
	"io"
	"slices"

	"tidings/core/figure"
	"tidings/core/report/graph"
	"tidings/core/table"
)

// writeCSV writes a row for each X and a column for each series, unscaled: 5% is 0.05.
// Generated data says so in a last column.
func writeCSV(w io.Writer, chart figure.Chart, synthetic bool) error {
	columns := []table.Column{{Name: "date"}}
	if chart.Kind == figure.Bars {
		columns[0].Name = "category"
	}
	for _, series := range chart.Series {
		columns = append(columns, table.Column{Name: series.Name, Type: table.Number})
	}
	if synthetic {
		columns = append(columns, table.Column{Name: graph.SyntheticMark})
	}
	rows := make([][]any, len(chart.X))
	for i, x := range chart.X {
		rows[i] = make([]any, len(columns))
		rows[i][0] = x
		for s, series := range chart.Series {
			if y, ok := graph.Value(series, i); ok {
				rows[i][1+s] = y
			}
		}
		if synthetic {
			rows[i][len(columns)-1] = "synthetic"
		}
	}

	if _, err := io.WriteString(w, "\ufeff"); err != nil { // without a byte-order mark, Excel garbles Chinese
		return err
	}
	return table.Encode(w, ".csv", columns, slices.Values(rows))
}
