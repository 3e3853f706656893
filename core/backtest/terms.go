package backtest

import "tidings/core/market"

// terms are the options of a fund, with a multiple of their costs.
type terms struct {
	Options
	costScale float64
}

// frictionless returns the terms of the benchmark.
func (t terms) frictionless() terms {
	t.costScale, t.NoLimits, t.Lots, t.VolumeShare = 0, true, false, 0
	return t
}

// rates returns the costs of buying and of selling 1 on a date.
func (t terms) rates(rules market.Rules, date market.Date) (buy, sell Costs) {
	if t.Cost != nil {
		buy = Costs{AllIn: *t.Cost}.times(t.costScale)
		return buy, buy
	}
	buy = Costs{Commission: *t.Commission, Slippage: *t.Slippage}
	sell = buy
	if sell.StampDuty = rules.Duty(date); t.StampDuty != nil {
		sell.StampDuty = *t.StampDuty
	}
	return buy.times(t.costScale), sell.times(t.costScale)
}

func (c Costs) times(amount float64) Costs {
	return Costs{c.Commission * amount, c.StampDuty * amount, c.Slippage * amount, c.AllIn * amount}
}

func (c Costs) plus(d Costs) Costs {
	return Costs{c.Commission + d.Commission, c.StampDuty + d.StampDuty, c.Slippage + d.Slippage, c.AllIn + d.AllIn}
}
