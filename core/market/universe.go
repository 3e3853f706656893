package market

import (
	"cmp"
	"math"
	"slices"
)

// Universe knows, as of each trading day, which stocks may be held and their industry and size.
type Universe struct {
	// HasIndustries, HasSizes and HasST say what the data supplies.
	HasIndustries, HasSizes, HasST bool
	// Snapshot is set if some industries are undated, so today's stand for the past.
	Snapshot bool
	// UndatedMembers counts the members with neither an entry nor an exit date.
	UndatedMembers int

	dates      []Date
	member     []bool // nil if every stock is
	st         Panel
	caps       []*Panel // by day
	industries [][]industrySpell
}

type industrySpell struct {
	from     Date
	industry int
}

// UniverseFields lists the price fields that NewUniverse reads.
func UniverseFields() []Field { return []Field{IsST, TotalCap, FloatCap} }

// NewUniverse joins prices with profiles, given in order of date. With nil members every stock belongs.
func NewUniverse(prices *Prices, profiles []Security, members []Membership) *Universe {
	u := &Universe{dates: prices.Dates, industries: make([][]industrySpell, len(prices.Tickers))}
	u.st, u.caps = carryForward(prices.Fields[IsST]), capsByDay(prices)
	u.HasST, u.HasSizes = u.st.Values != nil, prices.Fields[TotalCap].Values != nil || prices.Fields[FloatCap].Values != nil
	numbers := map[string]int{}
	for _, profile := range profiles {
		if stock := Find(prices.Tickers, profile.Ticker); stock >= 0 && profile.Industry != "" {
			numbers[profile.Industry] = cmp.Or(numbers[profile.Industry], len(numbers)+1)
			u.industries[stock] = append(u.industries[stock], industrySpell{profile.AsOf, numbers[profile.Industry]})
			u.HasIndustries, u.Snapshot = true, u.Snapshot || profile.AsOf == Always
		}
	}
	if members != nil {
		u.member = make([]bool, len(prices.Dates)*len(prices.Tickers))
	}
	for _, m := range members {
		if m.From == Always && m.Until == Never {
			u.UndatedMembers++
		}
		stock := Find(prices.Tickers, m.Ticker)
		from, _ := slices.BinarySearch(prices.Dates, m.From)
		for t := from; stock >= 0 && t < len(prices.Dates) && prices.Dates[t] < m.Until; t++ {
			u.member[t*len(prices.Tickers)+stock] = true
		}
	}
	return u
}

// capsByDay picks for each day the market value that more stocks have, the
// total one in a tie. A day with neither keeps the choice before it.
func capsByDay(prices *Prices) []*Panel {
	given := func(f Field, t int) int {
		if prices.Fields[f].Values == nil {
			return 0
		}
		return CountPresent(prices.Fields[f].Row(t))
	}
	total, float := carryForward(prices.Fields[TotalCap]), carryForward(prices.Fields[FloatCap])
	caps, choice := make([]*Panel, len(prices.Dates)), &total
	for t := range caps {
		if totals := given(TotalCap, t); given(FloatCap, t) > totals {
			choice = &float
		} else if totals > 0 {
			choice = &total
		}
		caps[t] = choice
	}
	return caps
}

// carryForward fills each gap with the last value before it.
func carryForward(p Panel) Panel {
	p.Values = slices.Clone(p.Values)
	for i := len(p.Tickers); i < len(p.Values); i++ {
		if math.IsNaN(p.Values[i]) {
			p.Values[i] = p.Values[i-len(p.Tickers)]
		}
	}
	return p
}

// Member reports whether a stock belongs on day t.
func (u *Universe) Member(t, stock int) bool {
	return u.member == nil || u.member[t*len(u.industries)+stock]
}

// ST reports whether a stock was last known to be under special treatment on day t.
func (u *Universe) ST(t, stock int) bool { return u.st.Get(t, stock) > 0 }

// Cap returns the last known market value, or NaN.
func (u *Universe) Cap(t, stock int) float64 { return u.caps[t].Get(t, stock) }

// Size returns the log of Cap, or NaN.
func (u *Universe) Size(t, stock int) float64 {
	if value := u.Cap(t, stock); value > 0 {
		return math.Log(value)
	}
	return math.NaN()
}

// Industry numbers a stock's industry on day t from 1; 0 is unknown.
func (u *Universe) Industry(t, stock int) int {
	for _, spell := range slices.Backward(u.industries[stock]) {
		if spell.from <= u.dates[t] {
			return spell.industry
		}
	}
	return 0
}
