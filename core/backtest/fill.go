package backtest

import (
	"math"

	"tidings/core/tally"
)

// obstacle is why an order was refused or cut.
type obstacle int

const (
	limitUp obstacle = iota
	limitDown
	suspended
	delisted
	volumeCap
	belowLot
	noSize
	obstacleCount
)

func (o obstacle) String() string {
	return [obstacleCount]string{"limit-up", "limit-down", "suspended", "delisted", "volume cap", "less than a lot", "no market value"}[o]
}

type obstacles [obstacleCount]int

func (o obstacles) counts() tally.Counts {
	counts := tally.Counts{}
	for reason, n := range o {
		counts.Add(obstacle(reason).String(), n)
	}
	return counts
}

// fill buys an amount of money's worth of a stock, or sells if it is negative, as
// far as the exchange allows. It takes the units that the account holds, and returns them afterwards.
func (f *fund) fill(a *account, stock int, held, amount float64) float64 {
	day := &f.today
	price := day.price[stock]
	whole := -held * price // the amount that closes the position
	if math.Abs(amount) <= day.dust && (amount != whole || amount == 0) {
		return held
	}
	if !f.x.execution.Tradable(day.row, stock) {
		f.block(a, stock, amount, f.x.absence(day.row, stock))
		return held
	}
	if day.limits != nil && day.limits.Near(stock) && f.meetsLimit(a, stock, amount) {
		return held
	}
	if f.Lots || f.VolumeShare > 0 {
		if amount = f.cut(a, stock, amount, whole); amount == 0 {
			return held
		}
	}
	if amount > 0 {
		a.cash -= amount * day.outlay
		day.bought += amount
	} else {
		a.cash -= amount * day.proceeds
		day.sold -= amount
	}
	change := -held
	if amount != whole {
		change = amount / price
	}
	f.units[stock] += change
	f.trades++
	if f.ledger != nil {
		f.ledger.trade(f, a, stock, amount)
	}
	return held + change
}

func (f *fund) meetsLimit(a *account, stock int, amount float64) bool {
	blocked, estimated := f.today.limits.Blocks(stock, amount > 0)
	if estimated {
		f.estimated = true
	}
	switch {
	case !blocked:
	case amount > 0:
		f.block(a, stock, amount, limitUp)
	default:
		f.block(a, stock, amount, limitDown)
	}
	return blocked
}

// cut shrinks an order to the volume cap and to whole lots. An order that closes a position may hold an odd lot.
func (f *fund) cut(a *account, stock int, amount, whole float64) float64 {
	wanted, row := math.Abs(amount), f.today.row
	allowed := wanted
	if f.VolumeShare > 0 {
		if allowed = min(wanted, f.VolumeShare*f.x.amount(row, stock)-f.scratch.used[stock]); allowed < min(wanted, f.today.dust) {
			allowed = 0
		}
	}
	capped := allowed < wanted
	if board := f.x.limits.Board(stock); f.Lots && board != nil && (capped || amount != whole) {
		quote := f.x.quote(row, stock)
		allowed = board.WholeLots(allowed/quote) * quote
	}
	switch {
	case capped:
		f.block(a, stock, math.Copysign(wanted-allowed, amount), volumeCap)
	case allowed == 0 && whole == 0:
		f.block(a, stock, amount, belowLot)
	}
	if f.VolumeShare > 0 {
		f.scratch.used[stock] += allowed
	}
	return math.Copysign(allowed, amount)
}

func (f *fund) block(a *account, stock int, amount float64, reason obstacle) {
	f.blocked[reason]++
	if f.ledger != nil {
		f.ledger.block(f, a, stock, amount, reason)
	}
}
