package evaluate

import (
	"tidings/core/backtest"
	"tidings/core/tally"
)

// Desk is one factor, screened and treated, beside the exchange on which it trades.
type Desk struct {
	Scope
	LeftOut  tally.Counts
	Exchange *backtest.Exchange
	Signal   backtest.Signal
}

// Prepare makes a factor ready for a backtest.
func Prepare(c Candidate, data Data, o Options) (Desk, error) {
	l, err := newLab([]Candidate{c}, data, o)
	if err != nil {
		return Desk{}, err
	}
	s := l.samples()[0]
	desk := Desk{l.scope(), s.leftOut(), l.exchange(s.subject), l.signal(s)}
	desk.Warnings = append(desk.Warnings, l.treatmentWarnings(s)...)
	return desk, nil
}

func (l *lab) exchange(s *subject) *backtest.Exchange {
	return backtest.NewExchange(l.prices, *s.execution, s.Trade, l.universe, l.data.Profiles, l.data.Rules)
}

func (l *lab) signal(s *sample) backtest.Signal {
	signal := backtest.Signal{Ranking: s.Ranking, From: l.from, To: l.to, Eligible: func(t, stock int) bool { return l.exclusion(t, stock) == kept }}
	signal.Progress = l.data.Progress
	// Layers follow a slow factor's own dates by themselves.
	if l.Rebalance != Daily || !s.IsDaily && l.Trading.Strategy != backtest.StrategyLayers {
		signal.Dates = make([]bool, len(s.Dates))
		for t := range signal.Dates {
			signal.Dates[t] = l.next[t] > 0 && (t >= s.steady || s.counts[t] > 0)
		}
	}
	return signal
}
