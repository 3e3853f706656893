package live

import (
	"fmt"
	"time"

	"tidings/core/backtest"
	"tidings/core/factor"
	"tidings/core/market"
)

// recentDays is how many trading days before a list's say what is usual.
const recentDays = 20

// Recent returns a list's date, which is the last, and the trading days that it is set against.
func Recent(dates []market.Date) []market.Date { return dates[max(len(dates)-1-recentDays, 0):] }

// Arrival returns the last of some daily counts, and the median of the others.
func Arrival(counts []float64) (latest, usual int) {
	if last := len(counts) - 1; last > 0 {
		usual = int(factor.Median(counts[:last]))
	}
	return int(counts[len(counts)-1]), usual
}

// PriceDoubts warns if the last day's prices are few, or were there before the close. It does the same for
// few prices on the day of the missed orders, which may well have been filled.
func PriceDoubts(prices *market.Prices, missed []backtest.Blocked, now time.Time) (doubts []string) {
	date := prices.Dates[len(prices.Dates)-1]
	if len(missed) > 0 && missed[0].Date < date {
		doubts = fewPrices(prices.Before(missed[0].Date + 1))
	}
	doubts = append(doubts, fewPrices(prices)...)
	if now.Before(prices.Market.Close(date)) {
		doubts = append(doubts, fmt.Sprintf("The market has not yet closed on %s, so that day's prices and text are provisional.", date))
	}
	return doubts
}

func fewPrices(prices *market.Prices) []string {
	recent := Recent(prices.Dates)
	traded := make([]float64, len(recent))
	for i := range recent {
		for stock := range prices.Tickers {
			if prices.Traded(len(prices.Dates)-len(recent)+i, stock) {
				traded[i]++
			}
		}
	}
	if latest, usual := Arrival(traded); float64(latest) < 0.9*float64(usual) {
		return []string{fmt.Sprintf("Only %d stocks have a price on %s, against a usual %d. The others count as suspended; if they are missing, import them and issue the list again.", latest, recent[len(recent)-1], usual)}
	}
	return nil
}

// TextDoubts warns if a run has no text for a date, or under a third of the usual.
func (s Source) TextDoubts(date market.Date) []string {
	switch {
	case s.Texts == 0:
		return []string{fmt.Sprintf("%s has no text that first counts on %s, against a usual %d a day. If it has yet to arrive, import it and issue the list again.", s.Run, date, s.Usual)}
	case 3*s.Texts < s.Usual:
		return []string{fmt.Sprintf("%s has only %d texts that first count on %s, against a usual %d a day. If some have yet to arrive, import them and issue the list again.", s.Run, s.Texts, date, s.Usual)}
	}
	return nil
}

// ValueDoubts warns if a factor has no values on a date, or under half as many as on its date before.
func ValueDoubts(name string, values market.Panel, date market.Date) []string {
	values = values.Before(date + 1)
	_, end := values.Span(1)
	if end == 0 || values.Dates[end-1] < date {
		return []string{fmt.Sprintf("%s has no values on %s. If they have yet to arrive, import them and issue the list again.", name, date)}
	}
	if latest, before := market.CountPresent(values.Row(end-1)), market.CountPresent(values.Row(max(end-2, 0))); 2*latest < before {
		return []string{fmt.Sprintf("%s has only %d values on %s, against %d on its date before. If some have yet to arrive, import them and issue the list again.", name, latest, date, before)}
	}
	return nil
}
