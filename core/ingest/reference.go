package ingest

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"tidings/core/market"
	"tidings/core/table"
)

// Securities reads stocks' names, industries and listing dates. Without an
// as_of column the file is a snapshot.
func Securities(ctx context.Context, path string, o Options, s Sink[market.Security]) (Summary, error) {
	return read(ctx, "securities", path, o, s, func(f *file) (func() market.Security, error) {
		ticker, err := f.tickers(o.Market.Ticker)
		if err != nil {
			return nil, err
		}
		name, industry := f.words("name"), f.words("industry")
		asOf, listed, delisted := f.bounds("as_of", market.Always), f.bounds("listed", market.Always), f.bounds("delisted", market.Never)
		return func() market.Security {
			security := market.Security{Ticker: ticker(), Name: name(), Industry: industry(), AsOf: asOf(), Listed: listed(), Delisted: delisted()}
			if security.Delisted < security.Listed {
				f.reject(f.columns["delisted"], fmt.Errorf("the delisting on %s is before the listing on %s", security.Delisted, security.Listed))
			}
			return security
		}, nil
	})
}

// words returns a reader of a short optional text, such as a name.
func (f *file) words(name string) func() string {
	return memo(f, f.columns[name], func(cell table.Cell) (string, error) {
		if isMissing(cell) {
			return "", nil
		}
		return strings.TrimSpace(cell.String()), nil
	})
}

// Members reads the periods in which stocks belonged to a universe. The exit
// date is the first day out; a blank date leaves that end open.
func Members(ctx context.Context, path string, o Options, s Sink[market.Membership]) (Summary, error) {
	return read(ctx, "members", path, o, s, func(f *file) (func() market.Membership, error) {
		ticker, err := f.tickers(o.Market.Ticker)
		if err != nil {
			return nil, err
		}
		if err := f.checkOpenEnds(); err != nil {
			return nil, err
		}
		from, until := f.bounds("from", market.Always), f.bounds("until", market.Never)
		checkUniverse := f.oneUniverse()
		return func() market.Membership {
			checkUniverse()
			member := market.Membership{Ticker: ticker(), From: from(), Until: until()}
			if member.Until < member.From {
				f.reject(f.columns["until"], fmt.Errorf("the exit on %s is before the entry on %s", member.Until, member.From))
			}
			return member
		}, nil
	})
}

// oneUniverse returns a check that stops a file from merging several indices' members.
func (f *file) oneUniverse() func() {
	universe, first := f.words("universe"), ""
	return func() {
		name := universe()
		if first = cmp.Or(first, name); name != "" && name != first {
			f.reject(f.columns["universe"], ambiguity{fmt.Errorf(
				"the file mixes the members of %s and %s; split it, or pass --column universe= to merge them", first, name)})
		}
	}
}

// checkOpenEnds refuses to make memberships endless while the file holds dates
// that were not recognised: that would put later members into the past.
func (f *file) checkOpenEnds() error {
	for _, end := range []string{"from", "until"} {
		if f.columns[end] != nil {
			continue
		}
		_, declined := f.options.Columns[end]
		for _, c := range f.unused() {
			if !declined && f.holdsDates(c) {
				return fmt.Errorf("%w, or pass --column %s= if the dates in %q are something else", f.require(end), end, c.header)
			}
		}
		f.note("there is no %s column, so that end of every membership is open; today's members would flatter the past", end)
	}
	return nil
}

// Calendar reads trading days. With an is_open column it may list closed days too.
func Calendar(ctx context.Context, path string, o Options, s Sink[market.CalendarDay]) (Summary, error) {
	return read(ctx, "calendar", path, o, s, func(f *file) (func() market.CalendarDay, error) {
		if err := f.requireDate(); err != nil {
			return nil, err
		}
		flagged := f.columns["is_open"]
		if flagged == nil && len(f.unused()) > 0 {
			f.note("every date was taken as a trading day; if closed days are listed, pass --column is_open=HEADER")
		}
		date, isOpen := f.days(nil), f.flags("is_open", []string{"open", "o", "交易", "开市"}, []string{"closed", "c", "休市"})
		return func() market.CalendarDay {
			day, open := date(), isOpen()
			if flagged != nil && math.IsNaN(open) {
				f.reject(flagged, errBlank)
			}
			return market.CalendarDay{Date: day, Open: open != 0}
		}, nil
	})
}
