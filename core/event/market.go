package event

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"tidings/core/econ"
)

// steady is the variation, in deviations of the score, below which a daily series is constant.
const steady = 1e-6

// MarketRegression explains the market's return by the mean and the dispersion of one earlier day's scores.
type MarketRegression struct {
	Lags []MarketLag `json:"lags" doc:"A regression for each of 1, 2, ... days later"`
}

// MarketLag gives the market's return per standard deviation of each daily series.
type MarketLag struct {
	Dates      int           `json:"dates"`
	Mean       econ.Estimate `json:"mean"`
	Dispersion econ.Estimate `json:"dispersion"`
}

// regressMarket fits each lag alone, since sparse scores seldom fill several days in a row.
func (s *sample) regressMarket(n *notes) (*MarketRegression, error) {
	days, means, dispersions := s.dailyScores()
	n.leftOut.Add("dates with fewer than two scores", s.end-s.first-len(days))
	if len(days) < fewestDates {
		return nil, fmt.Errorf("it needs %d dates with two scores or more, and has %d", fewestDates, len(days))
	}
	meanVaries, dispersionVaries := standardise(means), standardise(dispersions)
	if !meanVaries && !dispersionVaries {
		return nil, errors.New("the scores have the same mean and dispersion on every date, as a standardised factor does")
	}
	model := econ.Model{Errors: econ.NeweyWest, Regressors: []econ.Regressor{
		{Name: "constant"}, {Name: "mean score", Optional: true}, {Name: "dispersion of scores", Optional: true},
	}}
	result := &MarketRegression{}
	for lag := 1; lag <= s.Lags; lag++ {
		var y, mean, dispersion []float64
		for i, t := range days {
			if t+lag < s.days() && econ.Finite(s.Market[t+lag]) {
				y, mean, dispersion = append(y, s.Market[t+lag]), append(mean, means[i]), append(dispersion, dispersions[i])
			}
		}
		n.leftOut.Add("dates without the market's later return, over all lags", len(days)-len(y))
		if len(y) < fewestDates {
			return nil, fmt.Errorf("it needs the market's return after %d scored dates, and has %d at lag %d", fewestDates, len(y), lag)
		}
		model.Lags = int(4 * math.Pow(float64(len(y))/100, 2.0/9)) // Newey and West's rule
		rows := econ.Rows{Y: y, X: [][]float64{slices.Repeat([]float64{1}, len(y)), mean, dispersion}}
		fit, err := econ.Regress(model, rows.EachAsDate())
		if err != nil {
			return nil, err
		}
		result.Lags = append(result.Lags, MarketLag{len(y), fit.Sum(1), fit.Sum(2)})
	}
	if first := result.Lags[0]; first.Mean.Value == nil || first.Dispersion.Value == nil {
		n.warnings = append(n.warnings, "The market regression lacks the mean or the dispersion of scores, which does not vary on its own from date to date.")
	}
	return result, nil
}

// dailyScores returns the mean and the sample deviation on the dates with two scores or more.
func (s *sample) dailyScores() (days []int, means, dispersions []float64) {
	var scores []float64
	for t := s.first; t < s.end; t++ {
		scores = scores[:0]
		for _, score := range s.Scores.Row(t) {
			if econ.Finite(score) {
				scores = append(scores, s.standardised(score))
			}
		}
		if len(scores) >= 2 {
			mean, variance := stat.MeanVariance(scores, nil)
			days, means, dispersions = append(days, t), append(means, mean), append(dispersions, math.Sqrt(max(0, variance)))
		}
	}
	return days, means, dispersions
}

// standardise gives a series mean 0 and deviation 1, or clears it if it is constant.
func standardise(series []float64) (varies bool) {
	mean, deviation := stat.MeanStdDev(series, nil)
	if !(deviation > steady) {
		clear(series)
		return false
	}
	for i, v := range series {
		series[i] = stat.StdScore(v, mean, deviation)
	}
	return true
}
