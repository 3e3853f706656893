package revision

import (
	"time"

	"tidings/core/forecast"
)

// ledger holds each broker's standing forecasts for each stock, by fiscal year.
type ledger struct {
	accounts map[account]map[int]standing
	// lasts, unless it is 0, is the age after which a forecast is taken to have been revised out of sight.
	lasts time.Duration
}

type account struct{ ticker, broker string }

type standing struct {
	value   float64
	written time.Time
}

func newLedger(lasts time.Duration) ledger { return ledger{map[account]map[int]standing{}, lasts} }

// revise enters a report's forecasts, and returns its change to the nearest open fiscal year that had one before.
// A report that was written no later than the standing forecast, but arrived after it, revises nothing.
func (l ledger) revise(e entry, forecasts map[int]float64) change {
	key := account{e.Ticker, e.Report.Broker}
	if key.ticker == "" || key.broker == "" || e.Published.IsZero() || len(forecasts) == 0 {
		return change{}
	}
	if l.accounts[key] == nil {
		l.accounts[key] = map[int]standing{}
	}
	revisions := map[int]float64{}
	for year, value := range forecasts {
		earlier, found := l.accounts[key][year]
		age := e.Published.Sub(earlier.written)
		if found && age <= 0 || e.isClosed(year) {
			continue
		}
		if percent, defined := forecast.Percent(value, earlier.value); found && defined && (l.lasts == 0 || age <= l.lasts) {
			revisions[year] = percent
		}
		l.accounts[key][year] = standing{value, e.Published}
	}
	return nearest(revisions)
}

// withdraw forgets the forecasts from before a report that changed them without giving the new figures.
func (l ledger) withdraw(e entry) {
	years := l.accounts[account{e.Ticker, e.Report.Broker}]
	for year, s := range years {
		if s.written.Before(e.Published) {
			years[year] = standing{written: e.Published} // a forecast of 0 is compared with nothing
		}
	}
}
