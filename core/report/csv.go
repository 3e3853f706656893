package report

import (
	"io"
	"slices"

	"tidings/core/figure"
	"tidings/core/report/graph"
	"tidings/core/table"
)

// writeCSV writes a chart's values, unscaled: 5% is 0.05. Generated data says so in a last column.
func writeCSV(w io.Writer, chart figure.Chart, synthetic bool) error {
	list := listSeries
	switch chart.Kind {
	case figure.Scatter:
		list = listPoints
	case figure.Passage:
		list = listPieces
	}
	columns, rows := list(chart)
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

// listSeries gives a row for each X, and a column for each series and each end of its intervals.
func listSeries(chart figure.Chart) ([]table.Column, [][]any) {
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
	rows := make([][]any, len(chart.X))
	for i, x := range chart.X {
		rows[i] = make([]any, len(columns))
		rows[i][0] = x
		for s, column := range values {
			if y, ok := graph.Value(column, i); ok {
				rows[i][1+s] = y
			}
		}
	}
	return columns, rows
}

func listPoints(chart figure.Chart) (_ []table.Column, rows [][]any) {
	for _, series := range chart.Series {
		for _, point := range series.Points {
			rows = append(rows, []any{series.Name, point.X, point.Y, point.Label})
		}
	}
	return []table.Column{{Name: "series"}, {Name: "x", Type: table.Number}, {Name: "y", Type: table.Number}, {Name: "label"}}, rows
}

func listPieces(chart figure.Chart) (_ []table.Column, rows [][]any) {
	for _, piece := range chart.Pieces {
		rows = append(rows, []any{piece.Text, piece.Weight})
	}
	return []table.Column{{Name: "text"}, {Name: "weight", Type: table.Number}}, rows
}
