// Package live describes the lists that are issued for trading, and says which of them count.
package live

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/study"
)

// Terms are what a portfolio's first list fixes.
type Terms struct {
	Options evaluate.Options `json:"options"`
	Trade   market.Trade     `json:"trade"`
}

// String names the strategy.
func (t Terms) String() string {
	return fmt.Sprintf("Top%d-Drop%d", t.Options.Trading.K, t.Options.Trading.Drop)
}

// List is the record of one version of a date's list.
type List struct {
	ID        int64       `json:"id"`
	Portfolio string      `json:"portfolio"`
	Factor    string      `json:"factor" doc:"Its name at the time"`
	Date      market.Date `json:"date"`
	Version   int         `json:"version" doc:"From 1, among the lists of its date"`
	Issued    time.Time   `json:"issued" doc:"In the market's zone"`
	Execution
	Live   bool `json:"live" doc:"It was issued before its execution; otherwise it is back-filled"`
	Counts bool `json:"counts" doc:"The portfolio follows it"`
	backtest.Advice
	Stocks   int            `json:"stocks" doc:"How many were ranked"`
	Sources  []Source       `json:"sources"`
	Updates  []study.Update `json:"updates" doc:"The runs that were brought up to date for it"`
	Warnings []string       `json:"warnings"`
	// Treatment says how its values were screened and treated.
	Treatment []string `json:"treatment"`
	Digest    string   `json:"sha256" doc:"Of its date, execution, ranking and orders"`
}

// Execution says when a list's orders execute.
type Execution struct {
	Executes time.Time `json:"executes" doc:"In the market's zone"`
	Assumed  bool      `json:"assumed" doc:"No calendar lists that day, so it is the next weekday"`
}

// Executing returns when the list of a date executes, given the next trading day and whether a calendar lists it.
func Executing(m market.Market, trade market.Trade, date, next market.Date, listed bool) Execution {
	switch trade {
	case market.SameClose:
		return Execution{m.Close(date), false}
	case market.NextOpen:
		return Execution{m.Open(next), !listed}
	}
	return Execution{m.Close(next), !listed}
}

// Source is a run whose scores enter a list.
type Source struct {
	Run     string `json:"run"`
	Recipe  string `json:"recipe" doc:"A digest of its plugin and settings"`
	Model   string `json:"model,omitempty" doc:"The cut-off of the model in use"`
	NextFit string `json:"next_fit,omitempty" doc:"The day from which it needs a new one"`
	Texts   int    `json:"texts" doc:"Texts that first count on the list's date"`
	Usual   int    `json:"usual" doc:"The median of the trading days before"`
}

// Digest identifies values by their JSON.
func Digest(values ...any) (string, error) {
	encoded, err := json.Marshal(values)
	return fmt.Sprintf("%x", sha256.Sum256(encoded)), err
}

// Lists is a portfolio's lists, in the order of issue, which is also that of their dates.
type Lists []List

// Read decodes stored lists, and marks those that count. Once there is a live list only live ones count, and of each date
// the last. Until then the portfolio is a rehearsal, in which each date's first list counts.
// So a list never displaces another after their execution, when its return could be known.
func Read(records []store.ListRecord) (Lists, error) {
	lists := make(Lists, len(records))
	for i, record := range records {
		if err := json.Unmarshal(record.Record, &lists[i]); err != nil {
			return nil, err
		}
		lists[i].ID = record.ID
	}
	counting, isLive := map[market.Date]int{}, lists.IsLive()
	for i, l := range lists {
		if l.Live || !isLive && l.Version == 1 {
			counting[l.Date] = i
		}
	}
	for _, i := range counting {
		lists[i].Counts = true
	}
	return lists, nil
}

// IsLive reports whether any list is.
func (ls Lists) IsLive() bool { return slices.ContainsFunc(ls, func(l List) bool { return l.Live }) }

// Before returns the lists of the days before a date.
func (ls Lists) Before(date market.Date) Lists {
	return slices.DeleteFunc(slices.Clone(ls), func(l List) bool { return l.Date >= date })
}

// Counting returns the lists that count.
func (ls Lists) Counting() Lists {
	return slices.DeleteFunc(slices.Clone(ls), func(l List) bool { return !l.Counts })
}

// Leading returns the lists whose holdings a new list takes over. The first live one starts from cash.
func (ls Lists) Leading(to List) Lists {
	if to.Live && !ls.IsLive() {
		return nil
	}
	return ls.Before(to.Date).Counting()
}

// Orders returns each list's orders.
func (ls Lists) Orders() []backtest.Issued {
	orders := make([]backtest.Issued, len(ls))
	for i, l := range ls {
		orders[i] = l.Placed(l.Date)
	}
	return orders
}

// Dates returns each list's date.
func (ls Lists) Dates() []market.Date {
	dates := make([]market.Date, len(ls))
	for i, l := range ls {
		dates[i] = l.Date
	}
	return dates
}

// Latest returns the last list, or the zero one.
func (ls Lists) Latest() List {
	if len(ls) == 0 {
		return List{}
	}
	return ls[len(ls)-1]
}

// Ranked is a stock's place in a list.
type Ranked struct {
	Rank int `json:"rank"`
	store.RankedStock
}

// Stock is what a list says of one of its leading or held stocks.
type Stock struct {
	Name    string         `json:"name"`
	Reasons []study.Reason `json:"reasons" doc:"The texts that contribute most"`
}

// Edition is a list in full.
type Edition struct {
	List
	Terms   Terms            `json:"terms"`
	Ranking []Ranked         `json:"ranking"`
	About   map[string]Stock `json:"about" doc:"By ticker, for the orders and the best stocks"`
	// Notices depend on when the list is read.
	Notices   []string `json:"notices"`
	Synthetic bool     `json:"synthetic"`
}

// Moment writes an instant of a list as its market's clock showed it.
func Moment(t time.Time) string { return t.Format("2006-01-02 15:04") }

// Notices says what someone who reads a list now must know before trading on it.
func (ls Lists) Notices(l List, now time.Time) []string {
	notices := []string{}
	switch {
	case !l.Live:
		notices = append(notices, fmt.Sprintf("Back-filled, not live: this list was issued at %s, after its orders were due at %s. If newer prices exist, import them.", Moment(l.Issued), Moment(l.Executes)))
	case !now.Before(l.Executes):
		notices = append(notices, fmt.Sprintf("These orders were due at %s, which has passed. Today's list needs newer prices and text.", Moment(l.Executes)))
	}
	if l.Counts {
		return notices
	}
	if i := slices.IndexFunc(ls, func(other List) bool { return other.Counts && other.Date == l.Date }); i >= 0 {
		return append(notices, fmt.Sprintf("The portfolio follows version %d of this date's list, not this one.", ls[i].Version))
	}
	return append(notices, "The portfolio follows only its live lists, so these orders do not count.")
}
