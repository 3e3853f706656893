package revision

import (
	"cmp"
	"slices"

	"tidings/core/corpus"
	"tidings/core/tally"
)

// entry is a report as it entered the corpus. A feed gives it one row for each fiscal year.
type entry struct {
	corpus.Mention
	rows []corpus.Report
}

// distinct joins the rows that arrived together, and drops a broker's later copies of a report.
func distinct(mentions []corpus.Mention, leftOut *tally.Counts) []entry {
	type identity struct {
		content        corpus.Digest
		ticker, broker string
	}
	var entries []entry
	latest := make(map[identity]int, len(mentions))
	for _, m := range mentions {
		id := identity{m.Content, m.Ticker, m.Report.Broker}
		if i, seen := latest[id]; seen {
			first := &entries[i]
			if delay := m.AvailableAt().Unix() - first.AvailableAt().Unix(); delay == 0 {
				first.rows = append(first.rows, m.Report)
				leftOut.Add("further rows of a report", 1)
				continue
			} else if delay <= corpus.RepeatWindow || m.Published.Equal(first.Published) {
				leftOut.Add("reports that repeat an earlier one", 1)
				continue
			}
		}
		latest[id], entries = len(entries), append(entries, entry{m, []corpus.Report{m.Report}})
	}
	return entries
}

// year is that of the report's writing, or 0 if it is undated.
func (e entry) year() int {
	if e.Published.IsZero() {
		return 0
	}
	return e.Published.Year()
}

// supplied returns the revision that the rows give for the nearest fiscal year.
func (e entry) supplied() change {
	return nearest(e.agreed(func(r corpus.Report) *float64 { return r.Revision }))
}

// forecasts returns the rows' forecasts by fiscal year. One without a year can be compared with nothing.
func (e entry) forecasts() map[int]float64 {
	forecasts := e.agreed(func(r corpus.Report) *float64 { return r.Forecast })
	delete(forecasts, 0)
	return forecasts
}

// agreed returns a column's values by fiscal year, without the years for which two rows differ.
func (e entry) agreed(column func(corpus.Report) *float64) (values map[int]float64) {
	for _, row := range e.rows {
		value := column(row)
		if value == nil || slices.ContainsFunc(e.rows, func(other corpus.Report) bool {
			return other.FiscalYear == row.FiscalYear && *cmp.Or(column(other), value) != *value
		}) {
			continue
		}
		if values == nil {
			values = map[int]float64{}
		}
		values[row.FiscalYear] = *value
	}
	return values
}

func nearest(revisions map[int]float64) (c change) {
	for year, percent := range revisions {
		if c.percent == nil || year < c.year {
			c = change{year, &percent}
		}
	}
	return c
}
