package backtest

import (
	"cmp"
	"math"
	"slices"

	"tidings/core/market"
)

// The actions of an Instruction.
const (
	Sell = "sell"
	Buy  = "buy"
	Hold = "hold"
)

// Instruction says what to do with one stock. Its money is reckoned at the latest close.
type Instruction struct {
	Action string  `json:"action" enum:"sell,buy,hold"`
	Ticker string  `json:"ticker"`
	Rank   int     `json:"rank" doc:"From 1; 0 for a stock without a value"`
	Reason string  `json:"reason"`
	Weight float64 `json:"weight" doc:"Its share of the portfolio now"`
	Target float64 `json:"target" doc:"Its share if every order is filled"`
	Shares float64 `json:"shares" doc:"To trade, or held; 0 without board lots"`
	Price  float64 `json:"price" doc:"The latest close"`
	Amount float64 `json:"amount" doc:"To trade, or held; 0 without board lots"`
	Idle   bool    `json:"idle,omitempty" doc:"It did not trade on the list's date"`
}

// Advice is what TopK-Dropout does on the last date of the prices, whose execution still lies ahead.
type Advice struct {
	Orders []Instruction `json:"orders" doc:"Sales, purchases and holdings, each by rank"`
	Missed []Blocked     `json:"missed" doc:"What was not filled of the list before"`
	Worth  float64       `json:"worth" doc:"The portfolio's value at the latest close"`
	Cash   float64       `json:"cash"`
}

// Placed returns the sales and purchases.
func (a Advice) Placed(date market.Date) Issued {
	issued := Issued{Date: date}
	for _, order := range a.Orders {
		switch order.Action {
		case Sell:
			issued.Sell = append(issued.Sell, order.Ticker)
		case Buy:
			issued.Buy = append(issued.Buy, order.Ticker)
		}
	}
	return issued
}

// adviser is a portfolio that has followed the earlier lists, on the eve of row t's execution.
type adviser struct {
	*plan
	f        *fund
	t        int
	executes market.Date
	ranks    map[int]int
}

// Advise follows the earlier orders and then, if the portfolio is due to rebalance, chooses those of the last date
// as a backtest would. It also returns that date's stocks with a value, the best first.
func Advise(x *Exchange, s Signal, o Options, earlier []Issued, executes market.Date, due bool) (advice Advice, ranked []int32, err error) {
	if o, err = x.admit(o); err != nil {
		return advice, nil, err
	}
	t := len(x.prices.Dates) - 1
	past := following(x, o, earlier, t)
	advice.Missed = []Blocked{}
	f := past.simulate(past.books[0], past.terms, newLedger(x, LedgerVisitor{Blocked: func(b Blocked) error {
		if b.Date >= earlier[len(earlier)-1].Date+market.Date(x.execution.Lag) {
			advice.Missed = append(advice.Missed, b)
		}
		return nil
	}}, market.Never))
	v := adviser{&plan{x: x, Signal: s, terms: past.terms}, f, t, executes, map[int]int{}}
	ranked = v.pick(nil, t, len(s.Order[t]), top, func(int32) bool { return true })
	for i, stock := range ranked {
		v.ranks[int(stock)] = i + 1
	}
	a := &f.accounts[0]
	f.today.row, f.ledger = t, nil
	var orders swap
	if due = due && len(ranked) > 0 && (a.started || v.decides(t)); due {
		orders = v.choose(f, a, t, executes)
	}
	advice.Cash, advice.Worth = a.cash, a.cash
	advice.Orders = v.instruct(a, orders, due, &advice.Worth)
	return advice, ranked, nil
}

// instruct prices the orders and the holdings, and adds the holdings to worth.
func (v adviser) instruct(a *account, orders swap, due bool, worth *float64) []Instruction {
	buy, sell := v.rates(v.x.rules, v.executes)
	instructions, cash := []Instruction{}, a.cash
	for _, h := range a.holdings {
		order := v.about(h.stock, Hold)
		order.Shares = h.units * v.sharesPerUnit(h.stock)
		order.Amount = order.Shares * order.Price
		order.Weight, order.Target, order.Reason = order.Amount, order.Amount, v.whyHold(h.stock, due)
		if *worth += order.Amount; slices.Contains(orders.sells, int32(h.stock)) {
			order.Action, order.Target, order.Reason = Sell, 0, v.whySell(h.stock)
			cash += order.Amount * (1 - sell.Total())
		}
		order.Shares = math.Round(order.Shares)
		instructions = append(instructions, order)
	}
	amounts := map[int]float64{}
	for _, g := range v.f.split(a, orders.buys) {
		amounts[g.stock] = g.weight * cash / (1 + buy.Total())
	}
	for i, stock := range orders.buys {
		instructions = append(instructions, v.purchase(int(stock), amounts[int(stock)], i >= v.K-len(a.holdings)))
	}
	for i := range instructions {
		order := &instructions[i]
		if order.Weight, order.Target = order.Weight / *worth, order.Target / *worth; !v.Lots {
			order.Shares, order.Amount = 0, 0
		}
	}
	sequence := []string{Sell, Buy, Hold}
	slices.SortStableFunc(instructions, func(a, b Instruction) int {
		return cmp.Or(slices.Index(sequence, a.Action)-slices.Index(sequence, b.Action), cmp.Compare(cmp.Or(a.Rank, math.MaxInt), cmp.Or(b.Rank, math.MaxInt)))
	})
	return instructions
}

func (v adviser) purchase(stock int, amount float64, awaitsSale bool) Instruction {
	order := v.about(stock, Buy)
	if order.Reason = "Best not held; fills a free place"; awaitsSale {
		order.Reason = "Best not held; only if a sale goes through"
	}
	if v.Lots && order.Price > 0 {
		order.Shares = math.Floor(amount / order.Price)
		if board := v.x.limits.Board(stock); board != nil {
			order.Shares = board.WholeLots(amount / order.Price)
		}
		if amount = order.Shares * order.Price; amount == 0 {
			order.Reason = "Best not held, but its money buys less than a lot"
		}
	}
	if v.Weights == ValueWeights && v.x.size(v.t, stock) == 0 {
		order.Reason = "Best not held, but it has no market value to be weighed by"
	}
	order.Amount, order.Target = amount, amount
	return order
}

func (v adviser) about(stock int, action string) Instruction {
	order := Instruction{Action: action, Ticker: v.x.prices.Tickers[stock], Rank: v.ranks[stock], Idle: !v.x.prices.Traded(v.t, stock)}
	for day := v.t; day >= 0 && order.Price == 0; day-- {
		if v.x.prices.Traded(day, stock) {
			order.Price = v.x.prices.Fields[market.Close].Get(day, stock)
		}
	}
	return order
}

// sharesPerUnit is a held stock's adjusted price over its quoted one, when it last traded.
func (v adviser) sharesPerUnit(stock int) float64 {
	row := v.x.rows() - 1
	for !v.x.execution.Tradable(row, stock) {
		row--
	}
	return v.x.execution.Price.Get(row, stock) / v.x.quote(row, stock)
}

func (v adviser) whySell(stock int) string {
	if v.ranks[stock] == 0 {
		return "No value today: no recent text, or screened out"
	}
	return "Among the lowest of the holdings and candidates"
}

func (v adviser) whyHold(stock int, due bool) string {
	switch rank := v.ranks[stock]; {
	case v.x.frozen(v.t, stock, v.executes):
		return "Delisted or long suspended; keeps its place"
	case !due:
		return "No rebalancing today"
	case rank == 0:
		return "No value today; waits its turn to be sold"
	case rank > v.K:
		return "Outside the top, but not among the lowest"
	}
	return "Still in the top"
}
