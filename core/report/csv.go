package report

import (
	"io"
	"slices"

	"tidings/core/figure"
	"tidings/core/report/graph"
	"tidings/core/table"
)

// writeCSV writes a row for each X and a column for each series and each end of its
// intervals, unscaled: 5% is 0.05. Generated data says so in a last column.
func writeCSV(w io.Writer, chart figure.Chart, synthetic bool) error {
	columns := []table.Column{{Name: "date"}}
	if chart.Kind != figure.Lines {
		columns[0].Name = "category"
	}
	var values [][]*float64
	add := func(name string, column []*float64) {
		columns, values = append(columns, table.Column{Name: name, Type: table.Number}), append(values, column)
	}
	for _, series := range chart.Series {
		add(series.Name, series.Y)
		if len(series.Low) > 0 {
			add(series.Name+" (low)", series.Low)
			add(series.Name+" (high)", series.High)
		}
	}
	if synthetic {
		columns = append(columns, table.Column{Name: graph.SyntheticMark})
	}
	rows := make([][]any, len(chart.X))
	for i, x := range chart.X {
		rows[i] = make([]any, len(columns))
		rows[i][0] = x
		for s, column := range values {
			if y, ok := graph.Value(column, i); ok {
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
