package revision

import (
	"time"

	"tidings/core/corpus"
	"tidings/core/forecast"
)

// ledger holds each broker's latest forecast for each stock and fiscal year.
type ledger map[account]standing

type account struct {
	ticker, broker string
	year           int
}

type standing struct {
	value   float64
	written time.Time
}

// revise enters a report's forecasts, and returns its change to the nearest fiscal year that had one before.
// A report that was written no later than the standing forecast, but arrived after it, revises nothing.
func (l ledger) revise(m corpus.Mention, forecasts map[int]float64) change {
	if m.Ticker == "" || m.Report.Broker == "" || m.Published.IsZero() || len(forecasts) == 0 {
		return change{}
	}
	revisions := map[int]float64{}
	for year, value := range forecasts {
		key := account{m.Ticker, m.Report.Broker, year}
		earlier, found := l[key]
		if found && !m.Published.After(earlier.written) {
			continue
		}
		if percent, defined := forecast.Percent(value, earlier.value); found && defined {
			revisions[year] = percent
		}
		l[key] = standing{value, m.Published}
	}
	return nearest(revisions)
}
