package market

import (
	"math"
	"slices"
	"sync"
)

// Universe knows, as of each trading day, which stocks may be held and their industry and size.
type Universe struct {
	Name string
	// HasIndustries, HasSizes, HasST and HasListings say what the data supplies.
	HasIndustries, HasSizes, HasST, HasListings bool
	// Snapshot is set if some industries are undated, so today's stand for the past.
	Snapshot bool
	// UndatedMembers counts the members with neither an entry nor an exit date.
	UndatedMembers int
	// IndustryNames names the numbers of Industries; the first is that of stocks without one.
	IndustryNames []string

	dates      []Date
	tickers    []string
	member     []bool // nil if every stock is
	st, float  Panel
	caps       []*Panel           // by day
	sizes      []func() []float64 // by day
	industries [][]int32          // by day; days without a change share their row
	listed     []Date
}

// AllStocks names the universe to which every stock belongs.
const AllStocks = "all"

// UniverseFields lists the price fields that NewUniverse reads.
func UniverseFields() []Field { return []Field{IsST, TotalCap, FloatCap} }

// NewUniverse returns the universe of all stocks, from prices and from profiles in
// order of date. It fills the gaps in the UniverseFields of prices, in place.
func NewUniverse(prices *Prices, profiles []Security) *Universe {
	u := &Universe{Name: AllStocks, dates: prices.Dates, tickers: prices.Tickers, st: prices.Fields[IsST], float: prices.Fields[FloatCap]}
	var given [FieldCount][]int
	fields := UniverseFields()
	EachRow(0, len(fields), func(_ *struct{}, i int) { given[fields[i]] = carryForward(prices.Fields[fields[i]], len(u.dates)) })
	// Each day takes the market value that more stocks have, the total one in a tie.
	choice := &prices.Fields[TotalCap]
	for t, totals := range given[TotalCap] {
		if given[FloatCap][t] > totals {
			choice = &u.float
		} else if totals > 0 {
			choice = &prices.Fields[TotalCap]
		}
		u.caps, u.sizes = append(u.caps, choice), append(u.sizes, sync.OnceValue(func() []float64 { return u.sizesOn(t) }))
	}
	u.HasST, u.HasSizes = u.st.Values != nil, prices.Fields[TotalCap].Values != nil || u.float.Values != nil
	u.describe(profiles)
	return u
}

// carryForward fills each gap with the last value before it, and returns how many values each day had.
func carryForward(p Panel, days int) []int {
	given := make([]int, days)
	for t := 0; t < days && p.Values != nil; t++ {
		row, before := p.Row(t), p.Row(max(t-1, 0))
		given[t] = len(row)
		for stock, v := range row {
			if math.IsNaN(v) {
				row[stock] = before[stock]
				given[t]--
			}
		}
	}
	return given
}

func (u *Universe) describe(profiles []Security) {
	u.listed, u.IndustryNames = slices.Repeat([]Date{Always}, len(u.tickers)), []string{"unknown"}
	changes := make([][][2]int32, len(u.dates)+1) // by day: a stock and its new industry
	numbers := map[string]int32{}
	for _, profile := range profiles {
		stock := Find(u.tickers, profile.Ticker)
		if stock >= 0 && profile.Listed != Always {
			u.listed[stock], u.HasListings = profile.Listed, true
		}
		if stock < 0 || profile.Industry == "" {
			continue
		}
		if numbers[profile.Industry] == 0 {
			numbers[profile.Industry] = int32(len(u.IndustryNames))
			u.IndustryNames = append(u.IndustryNames, profile.Industry)
		}
		t, _ := slices.BinarySearch(u.dates, profile.AsOf)
		changes[t] = append(changes[t], [2]int32{int32(stock), numbers[profile.Industry]})
		u.HasIndustries, u.Snapshot = true, u.Snapshot || profile.AsOf == Always
	}
	row := make([]int32, len(u.tickers))
	for t := range u.dates {
		if changes[t] != nil {
			row = slices.Clone(row)
		}
		for _, change := range changes[t] {
			row[change[0]] = change[1]
		}
		u.industries = append(u.industries, row)
	}
}

// Of returns the same stocks' universe with the given members.
func (u Universe) Of(name string, members []Membership) *Universe {
	u.Name, u.UndatedMembers, u.member = name, 0, make([]bool, len(u.dates)*len(u.tickers))
	for _, m := range members {
		if m.From == Always && m.Until == Never {
			u.UndatedMembers++
		}
		stock := Find(u.tickers, m.Ticker)
		from, _ := slices.BinarySearch(u.dates, m.From)
		for t := from; stock >= 0 && t < len(u.dates) && u.dates[t] < m.Until; t++ {
			u.member[t*len(u.tickers)+stock] = true
		}
	}
	return &u
}

// Member reports whether a stock belongs on day t.
func (u *Universe) Member(t, stock int) bool {
	return u.member == nil || u.member[t*len(u.tickers)+stock]
}

// ST reports whether a stock was last known to be under special treatment on day t.
func (u *Universe) ST(t, stock int) bool { return u.HasST && u.st.Values[t*len(u.tickers)+stock] > 0 }

// New reports whether day t comes less than so many calendar days after a stock's known listing.
func (u *Universe) New(t, stock, days int) bool { return u.dates[t]-Date(days) < u.listed[stock] }

// Cap returns the last known market value, or NaN.
func (u *Universe) Cap(t, stock int) float64 { return u.caps[t].Get(t, stock) }

// FloatCap returns the last known value of the tradable shares, or else Cap.
func (u *Universe) FloatCap(t, stock int) float64 {
	if value := u.float.Get(t, stock); value > 0 {
		return value
	}
	return u.Cap(t, stock)
}

// Size returns the log of Cap, or NaN.
func (u *Universe) Size(t, stock int) float64 {
	if value := u.Cap(t, stock); value > 0 {
		return math.Log(value)
	}
	return math.NaN()
}

// Sizes returns every stock's Size on day t, which must not be changed.
func (u *Universe) Sizes(t int) []float64 { return u.sizes[t]() }

func (u *Universe) sizesOn(t int) []float64 {
	sizes := make([]float64, len(u.tickers))
	for stock := range sizes {
		sizes[stock] = u.Size(t, stock)
	}
	return sizes
}

// Industries returns the number of each stock's industry on day t; 0 is unknown.
func (u *Universe) Industries(t int) []int32 { return u.industries[t] }
