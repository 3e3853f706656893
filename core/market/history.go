package market

import "gonum.org/v1/gonum/floats"

// AdjustedCloses returns one stock's closes, whose ratios are total returns. They meet its quoted
// close on the last day up to row t that has one, and are missing on the days when it did not trade.
func (p *Prices) AdjustedCloses(stock, t int) []float64 {
	alone := &Prices{Dates: p.Dates, Tickers: p.Tickers[stock : stock+1]}
	for _, field := range ExecutionFields() {
		alone.Fields[field] = Panel{alone.Dates, alone.Tickers, make([]float64, len(p.Dates))}
		for row := range p.Dates {
			alone.Fields[field].Values[row] = p.Fields[field].Get(row, stock)
		}
	}
	closes, traded, scale := make([]float64, len(p.Dates)), make([]bool, len(p.Dates)), 0.0
	alone.adjust(closes, traded, 0, 1)
	for row := range closes {
		if !traded[row] {
			Blank(closes[row : row+1])
		} else if row <= t || scale == 0 {
			scale = alone.Fields[Close].Values[row] / closes[row]
		}
	}
	floats.Scale(scale, closes)
	return closes
}
