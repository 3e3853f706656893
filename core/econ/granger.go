package econ

import "gonum.org/v1/gonum/mathext"

// Granger tests whether the past of Cause improves on a forecast of Effect from its own past.
type Granger struct {
	Cause   string  `json:"cause"`
	Effect  string  `json:"effect"`
	F       float64 `json:"f"`
	P       float64 `json:"p"`
	Lags    int     `json:"lags"`
	Freedom int     `json:"freedom" doc:"Of the denominator"`
}

// Leads reports whether the improvement is more than chance.
func (g Granger) Leads() bool { return g.P < DefaultLevel }

// GrangerTest compares the two regressions' squared residuals by an F test.
func GrangerTest(cause, effect Variable, lags int) (Granger, error) {
	return testLags(cause, effect, lags, lags, nil)
}

// TodaYamamoto is a Granger test that holds on levels with a unit root,
// cointegrated or not: both regressions get one more lag, which is not tested.
func TodaYamamoto(cause, effect Variable, lags int) (Granger, error) {
	start := lags + 1
	return testLags(cause, effect, lags, start, []Variable{effect.lagged(start, start), cause.lagged(start, start)})
}

// bothWays tests from the first of a pair to the second, and back.
func bothWays(test func(cause, effect Variable, lags int) (Granger, error), pair []Variable, lags int) (tests [2]Granger, err error) {
	for i := range tests {
		if tests[i], err = test(pair[i], pair[1-i], lags); err != nil {
			break
		}
	}
	return tests, err
}

func testLags(cause, effect Variable, lags, start int, controls []Variable) (Granger, error) {
	alone, err := explain(effect.from(start), append(lagsOf([]Variable{effect}, lags, start), controls...))
	if err != nil {
		return Granger{}, err
	}
	both, err := explain(effect.from(start), append(lagsOf([]Variable{effect, cause}, lags, start), controls...))
	if err != nil {
		return Granger{}, err
	}
	left := min(both.ResidualSquares/alone.ResidualSquares, 1)
	f := (1/left - 1) * both.Freedom / float64(lags)
	p := mathext.RegIncBeta(both.Freedom/2, float64(lags)/2, left) // 1 - CDF would round a small p to 0
	return Granger{cause.Name, effect.Name, f, p, lags, int(both.Freedom)}, nil
}
