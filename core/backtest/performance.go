package backtest

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"tidings/core/econ"
	"tidings/core/market"
)

// TradingDaysPerYear annualises returns.
const TradingDaysPerYear = 252

// quarter is the fewest days whose return is given for a year; over less, that would only magnify chance.
const quarter = TradingDaysPerYear / 4

// Performance sums up a curve. Figures against the benchmark use only the days that it has.
type Performance struct {
	TotalReturn      float64  `json:"total_return"`
	AnnualReturn     *float64 `json:"annual_return" doc:"Compounded; null for less than a quarter"`
	Volatility       *float64 `json:"volatility" doc:"Annualised"`
	Sharpe           *float64 `json:"sharpe" doc:"Annualised, with a risk-free rate of 0"`
	MaxDrawdown      float64  `json:"max_drawdown" doc:"Negative; the starting capital is a peak"`
	TotalExcess      *float64 `json:"total_excess" doc:"The total return less the benchmark's"`
	AnnualExcess     *float64 `json:"annual_excess" doc:"The annual return less the benchmark's"`
	InformationRatio *float64 `json:"information_ratio" doc:"The annualised mean over deviation of daily excess returns"`
	DailyWinRate     *float64 `json:"daily_win_rate" doc:"The share of days that beat the benchmark"`
	MonthlyWinRate   *float64 `json:"monthly_win_rate" doc:"The share of calendar months that beat the benchmark"`
	Beta             *float64 `json:"beta"`
	Alpha            *float64 `json:"alpha" doc:"The daily regression's intercept, compounded to a year"`
	AlphaT           *float64 `json:"alpha_t" doc:"The Newey-West t of the daily returns less beta times the benchmark's"`
	AlphaPart        *float64 `json:"alpha_part" doc:"With market_part, adds up to 252 times the mean daily return"`
	MarketPart       *float64 `json:"market_part" doc:"Beta times 252 times the benchmark's mean daily return"`
	Turnover         *float64 `json:"turnover" doc:"The mean share of a tranche replaced at a rebalancing after its first"`
	AnnualTurnover   *float64 `json:"annual_turnover" doc:"Half of a year's purchases and sales over the portfolio's value, without the first purchases"`
}

// Measure sums up the worth of 1 invested on some dates. The benchmark's
// levels are NaN on the days that it lacks; nil leaves out the relative figures.
func Measure(dates []market.Date, value, benchmark []float64) Performance {
	total, levels := value[len(value)-1]-1, fromCapital(value)
	returns := slices.DeleteFunc(dailyReturns(levels), math.IsNaN) // an index may have gaps
	p := Performance{
		TotalReturn: total, AnnualReturn: econ.Number(annual(total, len(value)-1)),
		Sharpe: econ.Number(sharpe(returns)), MaxDrawdown: slices.Min(slices.DeleteFunc(Drawdowns(value), math.IsNaN)),
	}
	if len(returns) > 1 {
		p.Volatility = econ.Number(stat.StdDev(returns, nil) * math.Sqrt(TradingDaysPerYear))
	}
	if benchmark != nil {
		p.compare(dates, levels, benchmark)
	}
	return p
}

// Drawdowns returns each day's fall from the highest value so far, as a negative share. The starting capital is a peak.
func Drawdowns(value []float64) []float64 {
	falls, peak := make([]float64, len(value)), 1.0
	for i, v := range value {
		if v > peak {
			peak = v
		}
		falls[i] = v/peak - 1
	}
	return falls
}

// fromCapital starts a curve at 1, so that the costs of the first purchases fall into the first day's return.
func fromCapital(value []float64) []float64 { return append([]float64{1}, value[1:]...) }

// dailyReturns has one value fewer than levels, and is NaN beside a missing level.
func dailyReturns(levels []float64) []float64 {
	returns := make([]float64, len(levels)-1)
	for i := range returns {
		returns[i] = gain(levels, i, i+1)
	}
	return returns
}

// gain returns the return between two days. A portfolio that has lost everything gains nothing more.
func gain(levels []float64, from, to int) float64 {
	if levels[from] == 0 {
		return 0
	}
	return levels[to]/levels[from] - 1
}

func annual(total float64, days int) float64 {
	if days < quarter {
		return math.NaN()
	}
	return math.Pow(1+total, TradingDaysPerYear/float64(days)) - 1
}

// noise is the size below which a daily return is taken for rounding.
const noise = 1e-12

func moves(returns []float64) bool { return len(returns) > 1 && stat.StdDev(returns, nil) > noise }

func sharpe(returns []float64) float64 {
	if !moves(returns) {
		return math.NaN()
	}
	mean, deviation := stat.MeanStdDev(returns, nil)
	return mean / deviation * math.Sqrt(TradingDaysPerYear)
}

func (p *Performance) compare(dates []market.Date, levels, benchmark []float64) {
	first, last := covered(benchmark, 0, len(benchmark)-1)
	if first >= last {
		return
	}
	own, other := gain(levels, first, last), gain(benchmark, first, last)
	p.TotalExcess, p.AnnualExcess = econ.Number(own-other), econ.Number(annual(own, last-first)-annual(other, last-first))

	var monthly, ours, theirs []float64
	for from, to := range periods(dates, market.Date.MonthStart) {
		if from, to = covered(benchmark, from, to); from < to {
			monthly = append(monthly, gain(levels, from, to)-gain(benchmark, from, to))
		}
	}
	for i, r := range dailyReturns(benchmark) {
		if !math.IsNaN(r) {
			ours, theirs = append(ours, gain(levels, i, i+1)), append(theirs, r)
		}
	}
	excess := floats.SubTo(make([]float64, len(ours)), ours, theirs)
	p.InformationRatio, p.DailyWinRate, p.MonthlyWinRate = econ.Number(sharpe(excess)), winRate(excess), winRate(monthly)
	p.regress(ours, theirs)
}

func winRate(excess []float64) *float64 {
	return econ.Number(float64(floats.Count(func(e float64) bool { return e > noise }, excess)) / float64(len(excess)))
}

// regress splits the daily returns into alpha and beta times the benchmark's.
func (p *Performance) regress(ours, theirs []float64) {
	if len(ours) < 3 || !moves(theirs) {
		return
	}
	alpha, beta := stat.LinearRegression(theirs, ours, nil, false)
	p.Beta = econ.Number(beta)
	if len(ours) < quarter {
		return
	}
	p.Alpha = econ.Number(math.Pow(1+alpha, TradingDaysPerYear) - 1)
	p.AlphaPart, p.MarketPart = econ.Number(alpha*TradingDaysPerYear), econ.Number(beta*stat.Mean(theirs, nil)*TradingDaysPerYear)
	if hedged := floats.AddScaledTo(make([]float64, len(ours)), ours, -beta, theirs); moves(hedged) {
		p.AlphaT = econ.Number(econ.NeweyWestT(hedged, alphaLags))
	}
}

// alphaLags allows for a week of autocorrelation; daily portfolio returns do not overlap.
const alphaLags = 5
