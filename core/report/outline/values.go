package outline

import (
	"tidings/core/figure"
	"tidings/core/report/graph"
	"tidings/core/table"
)

// Values lists what a chart draws, unscaled: 5% is 0.05.
func Values(chart figure.Chart) ([]table.Column, [][]any) {
	switch chart.Kind {
	case figure.Scatter:
		return listPoints(chart)
	case figure.Passage:
		return listPieces(chart)
	default:
		return listSeries(chart)
	}
}

// listSeries gives a row for each X, and a column for each series and each end of its intervals.
func listSeries(chart figure.Chart) ([]table.Column, [][]any) {
	pick := chart.Language.Pick
	columns := []table.Column{{Name: pick("date", "日期")}}
	if chart.Kind != figure.Lines {
		columns[0].Name = pick("category", "类别")
	}
	var values [][]*float64
	add := func(name string, column []*float64) {
		columns, values = append(columns, table.Column{Name: name, Type: table.Number}), append(values, column)
	}
	for _, series := range chart.Series {
		add(series.Name, series.Y)
		if len(series.Low) > 0 {
			add(series.Name+pick(" (low)", "（下限）"), series.Low)
			add(series.Name+pick(" (high)", "（上限）"), series.High)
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
	pick := chart.Language.Pick
	return []table.Column{{Name: pick("series", "系列")}, {Name: "x", Type: table.Number}, {Name: "y", Type: table.Number}, {Name: pick("label", "标签")}}, rows
}

func listPieces(chart figure.Chart) (_ []table.Column, rows [][]any) {
	for _, piece := range chart.Pieces {
		rows = append(rows, []any{piece.Text, piece.Weight})
	}
	pick := chart.Language.Pick
	return []table.Column{{Name: pick("text", "文本")}, {Name: pick("weight", "权重"), Type: table.Number}}, rows
}
