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
	desk.Warnings = append(desk.Warnings, exposureWarnings(s)...)
	return desk, nil
}

func (l *lab) exchange(s *subject) *backtest.Exchange {
	return backtest.NewExchange(l.prices, *s.execution, s.Trade, l.universe, l.data.Profiles, l.data.Rules)
}

func (l *lab) signal(s *sample) backtest.Signal {
	signal := backtest.Signal{Ranking: s.Ranking, From: l.from, To: l.to, Eligible: func(t, stock int) bool { return l.exclusion(t, stock) == kept }}
	if l.Rebalance != Daily || !s.IsDaily && isPeriodic(s.dated()) {
		signal.Dates = make([]bool, len(s.Dates))
		for t := range signal.Dates {
			signal.Dates[t] = l.isDue(t) && (l.Rebalance != Daily || len(s.Order[t]) > 0)
		}
	}
	return signal
}

// isPeriodic tells a weekly or monthly factor from a daily one that often has no score: its dates are hardly ever neighbours.
func isPeriodic(rows []int) bool {
	neighbours := 0
	for i := 1; i < len(rows); i++ {
		if rows[i] == rows[i-1]+1 {
			neighbours++
		}
	}
	return 20*neighbours < len(rows)-1
}
