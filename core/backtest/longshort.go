package backtest

import "errors"

// planLongShort follows FarmPredict: the K highest positive values are bought and the K lowest
// negative ones sold short, each for 1/(2K) of the fund's value; the rest stays in cash.
func (p *plan) planLongShort() {
	for t := p.From; t < p.To; t++ {
		if order := p.Order[t]; p.decides(t) && (p.Get(t, int(order[0])) < 0 || p.Get(t, int(order[len(order)-1])) > 0) {
			p.include(t, p.period(t))
		}
	}
	p.books = []book{p.legs("Long-short", top, bottom), p.legs("Long leg", top), p.legs("Short leg", bottom)}
	p.benchmark = p.equalWeights(1, alone)
	p.nothing = errors.New("no date with a later price has positive or negative factor values that tell stocks apart, so there is nothing to buy or sell short")
}

func (p *plan) legs(name string, ends ...float64) book {
	return book{name: name, tranches: 1, keepsCash: true, short: ends[len(ends)-1] == bottom, trade: func(f *fund, t int) {
		a, targets := &f.accounts[0], f.scratch.targets[:0]
		for _, end := range ends {
			if !p.decides(t) {
				break
			}
			f.scratch.picks = p.pick(f.scratch.picks, t, p.K, end, func(stock int32) bool { return end*p.Get(t, int(stock)) > 0 })
			before := len(targets)
			for _, stock := range f.scratch.picks {
				targets = append(targets, target{stock: int(stock), weight: end / float64(2*p.K)})
			}
			targets = targets[:before+len(f.weigh(a, targets[before:]))]
		}
		f.rebalance(a, targets)
		f.scratch.targets = targets
	}}
}
