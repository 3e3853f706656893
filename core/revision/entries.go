package revision

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"tidings/core/corpus"
	"tidings/core/tally"
)

// entry is a report as it entered the corpus. A feed gives it one row for each fiscal year.
type entry struct {
	corpus.Mention
	rows []corpus.Report
}

// distinct joins the rows that arrived within one minute of the clock, which no cut-off can part. It drops
// a broker's later copy of a report, unless that brings other figures.
func distinct(mentions []corpus.Mention, leftOut *tally.Counts) []entry {
	type identity struct {
		content        corpus.Digest
		ticker, broker string
	}
	var entries []entry
	copies := make(map[identity][]int, len(mentions))
	for _, m := range mentions {
		id, arrived := identity{m.Content, m.Ticker, m.Report.Broker}, m.AvailableAt()
		earlier := copies[id]
		if last := len(earlier) - 1; last >= 0 && entries[earlier[last]].AvailableAt().Truncate(time.Minute).Equal(arrived.Truncate(time.Minute)) {
			entries[earlier[last]].rows = append(entries[earlier[last]].rows, m.Report)
			leftOut.Add("further rows of a report", 1)
		} else if slices.ContainsFunc(earlier, func(i int) bool { return entries[i].isRepeatedBy(m) }) {
			leftOut.Add("reports that repeat an earlier one", 1)
		} else {
			copies[id], entries = append(earlier, len(entries)), append(entries, entry{m, []corpus.Report{m.Report}})
		}
	}
	return entries
}

func (e entry) isRepeatedBy(m corpus.Mention) bool {
	if m.AvailableAt().Unix()-e.AvailableAt().Unix() > corpus.RepeatWindow && !m.Published.Equal(e.Published) {
		return false
	}
	return m.Report.Forecast == nil && m.Report.Revision == nil ||
		slices.ContainsFunc(e.rows, func(row corpus.Report) bool { return row.String() == m.Report.String() })
}

// isClosed reports whether a fiscal year's result was out when the report was written, as it must be by the end of April.
func (e entry) isClosed(year int) bool {
	return year != 0 && !e.Published.Before(time.Date(year+1, time.May, 1, 0, 0, 0, 0, time.UTC))
}

// supplied returns the revision that the rows give for the nearest open fiscal year, or else for the only year.
func (e entry) supplied() change {
	revisions := e.agreed(func(r corpus.Report) *float64 { return r.Revision })
	if len(e.rows) > 1 {
		maps.DeleteFunc(revisions, func(year int, _ float64) bool { return e.isClosed(year) })
	}
	return nearest(revisions)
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
