package splice

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"tidings/core/market"
)

// Link is a market.Link to store.
type Link struct {
	Ticker string
	Date   market.Date
	Price  float64

	supplied float64
}

// Review gathers the links of an import. It also looks for breaks within closes that have no
// adjustment column: moves far beyond the price limit, and days on which the file itself was joined.
type Review struct {
	links, wild, adrift, dropped []Link
	moves                        int // the returns that could be wild
	days                         map[market.Date]*capCount
	rebased, blind               []string
}

// capCount counts the stocks whose close and market value can be compared on a day, and those in which they part.
// Of those, fallen have a close that fell behind, and frozen a market value that stood still.
type capCount struct{ compared, adrift, fallen, frozen int }

// isJoin tells a moved base, which shifts a tenth of the closes or more and all one way, from faulty market values.
// Dividends and new shares touch a few in a hundred on the busiest day.
func (c capCount) isJoin() bool {
	return 10*c.adrift >= c.compared && 10*min(c.fallen, c.adrift-c.fallen) <= c.adrift && 2*c.frozen < c.adrift
}

// Fresh marks the returns that one file gives from its closes alone.
func Fresh(export []Day) {
	for i := 1; i < len(export); i++ {
		export[i].bare = moveOf(&export[i-1], &export[i]).basis == market.Close
	}
}

// Add takes a stock's joined prices.
func (r *Review) Add(s Stock, ticker string, days []Day, rebased bool) {
	if rebased {
		r.rebased = append(r.rebased, ticker)
	}
	if slices.ContainsFunc(days, func(d Day) bool { return d.blind }) {
		r.blind = append(r.blind, ticker)
	}
	for i := 1; i < len(days); i++ {
		a, b := &days[i-1], &days[i]
		if b.Link > 0 || b.Supplied > 0 {
			r.links = append(r.links, Link{ticker, b.Date, b.Link, b.Supplied})
		}
		if b.dropped {
			r.dropped = append(r.dropped, Link{ticker, b.Date, b.Link, b.Supplied})
			continue
		}
		if s.board == nil {
			continue
		}
		growth := moveOf(a, b).growth()
		if capGrowth := b.TotalCap / a.TotalCap; capGrowth > 0 && r.isAdrift(b.Date, growth, capGrowth, a.Close) &&
			b.bare && !s.beyondLimit(a, b, capGrowth) && b.Date-a.Date <= 2*shortGap {
			r.adrift = append(r.adrift, Link{ticker, b.Date, b.linkFor(capGrowth), b.Supplied})
		}
		if !b.bare || i < debutDays {
			continue
		}
		if r.moves++; s.beyondLimit(a, b, growth) {
			mended := *b
			s.drop(a, &mended)
			r.wild = append(r.wild, Link{ticker, b.Date, mended.Link, b.Supplied})
		}
	}
}

func (r *Review) isAdrift(date market.Date, growth, capGrowth, price float64) bool {
	count := r.days[date]
	if count == nil {
		if count = (&capCount{}); r.days == nil {
			r.days = map[market.Date]*capCount{}
		}
		r.days[date] = count
	}
	const noise = 0.002
	gap := math.Abs(growth/capGrowth - 1)
	adrift := gap > noise && gap > noise+2*priceRounding(price)
	if count.compared++; !adrift {
		return false
	}
	if count.adrift++; growth < capGrowth {
		count.fallen++
	}
	if capGrowth == 1 {
		count.frozen++
	}
	return true
}

// joins returns the days on which the closes part from market values that they followed the day before.
func (r *Review) joins() map[market.Date]bool {
	const fewestStocks = 100
	joins, wasCalm := map[market.Date]bool{}, false
	for _, date := range slices.Sorted(maps.Keys(r.days)) {
		if count := r.days[date]; count.compared >= fewestStocks {
			joins[date], wasCalm = wasCalm && count.isJoin(), 20*count.adrift < count.compared
		}
	}
	return joins
}

// Finish returns the links to store, and what to tell the user.
func (r *Review) Finish() (links []Link, notes []string) {
	const fewest, mostWild = 20, 0.02
	if len(r.rebased) > 0 {
		notes = append(notes, fmt.Sprintf("the adjustment base of %d stocks has moved (%s); their returns are joined across it", len(r.rebased), some(r.rebased)))
	}
	if len(r.blind) > 0 {
		notes = append(notes, fmt.Sprintf("%d stocks continue other prices without an overlap or a preclose (%s), so a dividend or a small move of their base there "+
			"would pass for a return; let exports overlap by two days, or include preclose", len(r.blind), some(r.blind)))
	}
	if len(r.wild) >= fewest && float64(len(r.wild)) > mostWild*float64(r.moves) {
		notes = append(notes, fmt.Sprintf("%d moves are far beyond the price limit, too many for splits, so they count as returns; check them with tidings health", len(r.wild)))
		r.wild = nil
	}
	if dropped := slices.Concat(r.dropped, r.wild); len(dropped) > 0 {
		var named []string
		for _, l := range dropped {
			named = append(named, l.Ticker+" "+l.Date.String())
		}
		notes = append(notes, fmt.Sprintf("%d moves are taken for splits or a moved base, and not for returns (%s); each counts as the move of total_cap, or as 0 without one; "+
			"import preclose or adj_factor to settle them", len(dropped), some(named)))
	}
	joins, dates := r.joins(), map[string]bool{}
	r.adrift = slices.DeleteFunc(r.adrift, func(l Link) bool { return !joins[l.Date] })
	for _, l := range r.adrift {
		dates[l.Date.String()] = true
	}
	if len(dates) > 0 {
		notes = append(notes, fmt.Sprintf("on %d days (%s) many closes part from total_cap at once, as where exports with different bases were joined; %d returns there are taken from total_cap",
			len(dates), some(slices.Sorted(maps.Keys(dates))), len(r.adrift)))
	}
	return changing(slices.Concat(r.adrift, r.wild, r.links)), notes
}

// changing keeps the first link of each stock and date, unless the day has it already.
func changing(links []Link) []Link {
	seen := map[Link]bool{}
	return slices.DeleteFunc(links, func(l Link) bool {
		key := Link{Ticker: l.Ticker, Date: l.Date}
		isRepeat := seen[key]
		seen[key] = true
		return isRepeat || l.supplied > 0 && !Differ(l.Price, l.supplied)
	})
}

func some(names []string) string {
	const most = 5
	if len(names) > most {
		names = append(slices.Clone(names[:most]), "…")
	}
	return strings.Join(names, ", ")
}
