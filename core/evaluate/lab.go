// Package evaluate measures factors against later returns, and classifiers against labels.
package evaluate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tidings/core/market"
	"tidings/core/memo"
	"tidings/core/notice"
)

// Data is the market in which factors are tested.
type Data struct {
	Prices   *market.Prices
	Profiles []market.Security
	Rules    market.Rules
	Universe *market.Universe
	// Universes are those of the Rank IC by universe.
	Universes []*market.Universe
	// Against holds the factors of Options.Against.
	Against []Candidate
	// Variants is how many factors have been tried on this data.
	Variants int
	// Executions, if there is one, keeps the execution prices from test to test.
	Executions *memo.Memo[market.Trade, *market.Execution]
	// Progress, if there is one, counts each pass over the dates.
	Progress notice.Counter
}

func (d Data) execute(trade market.Trade) (*market.Execution, error) {
	return d.Executions.Get(trade, "", func() (*market.Execution, error) {
		execution, err := d.Prices.Execute(trade)
		return &execution, err
	})
}

// lab tests subjects on the rebalancing days among the rows from <= t < to.
type lab struct {
	Options
	prices   *market.Prices
	universe *market.Universe
	data     Data
	subjects []*subject
	against  []*subject
	from, to int
	// next gives each rebalancing day the row of the one after it, and other days 0.
	next []int
	// lacking keeps, for each row that was needed, 1 for the stocks that some subject has no value for.
	lacking [][]uint8
	// abandoned says that the result is no longer wanted, so its remaining dates may be skipped.
	abandoned func() bool
}

func newLab(candidates []Candidate, data Data, o Options) (*lab, error) {
	o, err := o.Completed()
	if err != nil {
		return nil, err
	}
	l := &lab{Options: o, prices: data.Prices, universe: data.Universe, data: data, next: schedule(data.Prices.Dates, o.Rebalance)}
	l.lacking, l.abandoned = make([][]uint8, len(l.next)), func() bool { return false }
	for i, c := range slices.Concat(candidates, data.Against) {
		s := place(c, l.prices)
		if sum(s.counts) == 0 {
			return nil, errNoOverlap(c, l.prices)
		}
		if i < len(candidates) {
			l.subjects = append(l.subjects, s)
		} else if len(candidates) > 1 || c.Name != candidates[0].Name {
			l.against = append(l.against, s)
		}
	}
	if err := l.findPeriod(); err != nil {
		return nil, err
	}
	executions := map[market.Trade]*market.Execution{}
	for i, s := range l.subjects {
		if executions[s.Trade] == nil {
			if executions[s.Trade], err = data.execute(s.Trade); err != nil {
				return nil, err
			}
		}
		s.execution = executions[s.Trade]
		l.subjects[i] = s.scheduled(l.from, l.to, l.isDue)
	}
	return l, nil
}

// schedule marks the last trading day of each day, week or month with the row of the next one.
func schedule(dates []market.Date, rebalance string) []int {
	periodOf := func(d market.Date) market.Date {
		switch rebalance {
		case Weekly:
			return d - market.Date(d.Time().Weekday())
		case Monthly:
			return d.MonthStart()
		}
		return d
	}
	next, later := make([]int, len(dates)), len(dates)
	for t, date := range slices.Backward(dates) {
		following := date + 1 // past the data, the next weekday
		if t+1 < len(dates) {
			following = dates[t+1]
		} else if weekday := following.Time().Weekday(); weekday == 6 {
			following += 2
		}
		if periodOf(following) != periodOf(date) {
			next[t], later = later, t
		}
	}
	return next
}

func (l *lab) isDue(t int) bool { return t >= l.from && t < l.to && l.next[t] > 0 }

// eachDate is one pass of market.EachRow over the rebalancing days, which work names.
func eachDate[S any](l *lab, work string, do func(scratch *S, t int)) {
	done := l.data.Progress.Count(work, l.to-l.from)
	market.EachRow(l.from, l.to, func(scratch *S, t int) {
		if l.isDue(t) && !l.abandoned() {
			do(scratch, t)
		}
		done(1)
	})
}

// exit returns the row at whose execution the return of row t ends.
func (l *lab) exit(t int) int {
	if l.Horizon == 0 {
		return l.next[t]
	}
	return t + l.Horizon
}

// findPeriod takes the days that all the factors span, within those asked for.
func (l *lab) findPeriod() error {
	dates := l.prices.Dates
	fromDate, toDate, _ := l.period()
	l.from, _ = slices.BinarySearch(dates, fromDate)
	l.to, _ = slices.BinarySearch(dates, min(toDate, market.Never-1)+1)
	var spans []string
	for _, s := range slices.Concat(l.subjects, l.against) {
		first, end := s.span(1)
		spans = append(spans, fmt.Sprintf("%s runs from %s to %s", s.Name, dates[first], dates[end-1]))
		for end < len(dates) && l.next[end-1] == 0 { // its last values still count at the next rebalancing
			end++
		}
		l.from, l.to = max(l.from, first), min(l.to, end)
	}
	if l.From+l.To != "" {
		spans = append(spans, fmt.Sprintf("the period asked for from %s to %s", cmp.Or(l.From, "the start"), cmp.Or(l.To, "the end")))
	}
	if l.from >= l.to || slices.Max(l.next[l.from:l.to]) == 0 {
		return fmt.Errorf("no %s rebalancing date is left to test: %s; choose factors and a period that overlap", l.Rebalance, strings.Join(spans, ", "))
	}
	// A factor whose coverage grows late is not set against another's early years.
	for _, s := range l.subjects {
		if first, _ := s.span(l.MinStocks); len(l.subjects) > 1 && first < l.to {
			l.from = max(l.from, first)
		}
	}
	return nil
}

func errNoOverlap(c Candidate, prices *market.Prices) error {
	if c.Values.Count() == 0 {
		return fmt.Errorf("%s has no value to test (left out: %s)", c.Name, c.LeftOut)
	}
	return fmt.Errorf("%s has no value on a date and stock with prices: it runs from %s to %s with tickers like %s, and the prices from %s to %s with tickers like %s; import prices for it",
		c.Name, c.Values.Dates[0], c.Values.Dates[len(c.Values.Dates)-1], c.Values.Tickers[0],
		prices.Dates[0], prices.Dates[len(prices.Dates)-1], prices.Tickers[0])
}

// alone returns the lab of one subject.
func (l lab) alone(s *subject) *lab {
	l.subjects, l.lacking = []*subject{s}, make([][]uint8, len(l.next))
	return &l
}

// Scope says what a result covers, and how its factor values were made ready.
type Scope struct {
	Options     Options  `json:"options"`
	From        string   `json:"from"`
	To          string   `json:"to"`
	Warnings    []string `json:"warnings"`
	Conventions []string `json:"conventions"`
}

func (l *lab) scope() Scope {
	return Scope{l.Options, l.prices.Dates[l.from].String(), l.prices.Dates[l.to-1].String(), l.dataWarnings(), l.sampleConventions()}
}
