package event

import (
	"fmt"
	"iter"

	"tidings/core/econ"
	"tidings/core/market"
	"tidings/core/tally"
)

// Clustered errors mean little with scores on fewer dates or stocks than these.
const (
	fewestDates  = 30
	fewestStocks = 10
)

// PanelRegression explains a stock's abnormal return by its past scores and abnormal returns.
type PanelRegression struct {
	Rows     int             `json:"rows" doc:"Stock-days"`
	Dates    int             `json:"dates"`
	Scores   []econ.Estimate `json:"scores" doc:"Return per standard deviation of the score 1, 2, ... days earlier"`
	Returns  []econ.Estimate `json:"returns" doc:"Slope on the abnormal return 1, 2, ... days earlier"`
	Tradable econ.Estimate   `json:"tradable" doc:"The sum of the score's coefficients at tradable lags"`
}

// The panel's regressors come in these blocks, each with a column for every lag.
const (
	hasScoreBlock = iota
	returnBlock
	scoreBlock
	blocks
)

func (s *sample) column(block, lag int) int { return block*s.Lags + lag - 1 }

// regressPanel gives each lag of the score a flag for having one. A missing score then
// says nothing about the slope, whatever stands in for it, and yet costs no row.
func (s *sample) regressPanel(n *notes) (*PanelRegression, error) {
	if s.scoredDates < fewestDates || len(s.scoredStocks) < fewestStocks {
		return nil, fmt.Errorf("it needs scores on %d dates and %d stocks, and has %d and %d", fewestDates, fewestStocks, s.scoredDates, len(s.scoredStocks))
	}
	model := econ.Model{Regressors: make([]econ.Regressor, blocks*s.Lags), DateEffects: true, Errors: econ.ByDateAndStock}
	for lag := 1; lag <= s.Lags; lag++ {
		model.Regressors[s.column(hasScoreBlock, lag)] = econ.Regressor{Name: fmt.Sprint("has a score at lag ", lag), Optional: true}
		model.Regressors[s.column(returnBlock, lag)].Name = fmt.Sprint("abnormal return at lag ", lag)
		model.Regressors[s.column(scoreBlock, lag)].Name = fmt.Sprint("score at lag ", lag)
	}
	fit, err := econ.Regress(model, s.panelRows(&n.leftOut))
	if err != nil {
		return nil, err
	}
	panel := &PanelRegression{Rows: fit.Rows, Dates: fit.Dates}
	var tradable []int
	for lag := 1; lag <= s.Lags; lag++ {
		panel.Scores = append(panel.Scores, fit.Sum(s.column(scoreBlock, lag)))
		panel.Returns = append(panel.Returns, fit.Sum(s.column(returnBlock, lag)))
		if lag >= s.firstTradable() {
			tradable = append(tradable, s.column(scoreBlock, lag))
		}
	}
	panel.Tradable = fit.Sum(tradable...)
	if panel.Tradable.StandardError == nil {
		n.warnings = append(n.warnings, "The panel regression has too few stocks or dates for errors clustered both ways, so some figures have no interval.")
	}
	return panel, nil
}

// panelRows yields the days that follow the scores, for the stocks that ever have one.
func (s *sample) panelRows(leftOut *tally.Counts) iter.Seq[econ.Rows] {
	abnormal := market.NewPanel(s.Returns.Dates, s.Returns.Tickers)
	for t, index := range s.Market {
		row, betas := abnormal.Row(t), s.betas.Row(t)
		for stock, r := range s.Returns.Row(t) {
			row[stock] = r - betas[stock]*index
		}
	}
	stocks := s.completeStocks(abnormal, leftOut)
	return func(yield func(econ.Rows) bool) {
		rows := econ.Rows{X: make([][]float64, blocks*s.Lags)}
		for t := range stocks {
			if rows.Stocks = stocks[t]; len(rows.Stocks) == 0 {
				continue
			}
			rows.Y = gather(rows.Y, abnormal.Row(t), rows.Stocks)
			for lag := 1; lag <= s.Lags; lag++ {
				has, past, score := s.column(hasScoreBlock, lag), s.column(returnBlock, lag), s.column(scoreBlock, lag)
				rows.X[past] = gather(rows.X[past], abnormal.Row(t-lag), rows.Stocks)
				rows.X[has], rows.X[score] = s.flagged(rows.X[has], gather(rows.X[score], s.Scores.Row(t-lag), rows.Stocks))
			}
			if !yield(rows) {
				return
			}
		}
	}
}

// completeStocks lists, by date, the stocks with an abnormal return that day and at every lag.
func (s *sample) completeStocks(abnormal market.Panel, leftOut *tally.Counts) [][]int32 {
	stocks := make([][]int32, min(s.days(), s.end+s.Lags))
	streak := make([]int, len(abnormal.Tickers))
	var unpriced, unadjusted, interrupted int
	for t := range stocks {
		row, returns := abnormal.Row(t), s.Returns.Row(t)
		for _, stock := range s.scoredStocks {
			if streak[stock]++; !econ.Finite(row[stock]) {
				streak[stock] = 0
			}
			switch {
			case t <= s.first:
			case !econ.Finite(returns[stock]):
				unpriced++
			case streak[stock] == 0:
				unadjusted++
			case streak[stock] <= s.Lags:
				interrupted++
			default:
				stocks[t] = append(stocks[t], stock)
			}
		}
	}
	leftOut.Add("stock-days without a return", unpriced)
	leftOut.Add("stock-days without a beta or the market's return", unadjusted)
	leftOut.Add("stock-days without an abnormal return at every lag", interrupted)
	return stocks
}

// flagged standardises scores in place, with 0 for a missing one, and marks the others 1 in has.
func (s *sample) flagged(has, scores []float64) (_, _ []float64) {
	has = has[:0]
	for i, score := range scores {
		if econ.Finite(score) {
			has, scores[i] = append(has, 1), s.standardised(score)
		} else {
			has, scores[i] = append(has, 0), 0
		}
	}
	return has, scores
}

func gather(into, row []float64, stocks []int32) []float64 {
	into = into[:0]
	for _, stock := range stocks {
		into = append(into, row[stock])
	}
	return into
}
