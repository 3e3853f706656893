package evaluate

import "tidings/core/market"

// Tested returns a factor as the tests see it, screened and treated, and the terms on which it trades.
// A date with too few stocks for a result keeps its values.
func Tested(c Candidate, data Data, o Options) (market.Panel, *market.Execution, error) {
	l, err := newLab([]Candidate{c}, data, o)
	if err != nil {
		return market.Panel{}, nil, err
	}
	s := l.samples()[0]
	return s.Panel, s.execution, nil
}
