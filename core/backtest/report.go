package backtest

import (
	"tidings/core/market"
	"tidings/core/tally"
)

// Report is the whole result of a backtest. A figure that cannot be computed is nil.
type Report struct {
	Options    Options       `json:"options"`
	Dates      []market.Date `json:"dates" doc:"The execution days"`
	Portfolios []Portfolio   `json:"portfolios"`
	Headline   int           `json:"headline" doc:"The portfolio that the sensitivities, holdings and latest orders describe"`
	Benchmark  Benchmark     `json:"benchmark"`
	// Sensitivities rerun the headline portfolio with one option changed.
	Sensitivities []Sensitivity `json:"sensitivities"`
	Holdings      []Holding     `json:"holdings" doc:"On the last day, largest first"`
	LatestTrades  []Trade       `json:"latest_trades"`
	LatestBlocked []Blocked     `json:"latest_blocked"`
	Approximate   bool          `json:"approximate" doc:"Price limits were estimated from prices that may be adjusted"`
	Warnings      []string      `json:"warnings"`
	Conventions   []string      `json:"conventions"`
}

// Portfolio is one portfolio's history before and after costs.
type Portfolio struct {
	Name         string       `json:"name"`
	Hypothetical bool         `json:"hypothetical" doc:"It needs short sales"`
	Net          Curve        `json:"net" doc:"After costs"`
	Gross        Curve        `json:"gross" doc:"The same strategy traded without costs"`
	Years        []Year       `json:"years"`
	Costs        *Costs       `json:"costs" doc:"Money paid in all; null for a portfolio that is only a difference of two others"`
	Trades       int          `json:"trades"`
	Invested     *float64     `json:"invested" doc:"The mean share of its value held in stocks, long and short alike"`
	Blocked      tally.Counts `json:"blocked" doc:"Orders that were refused or cut, by reason"`
	Idle         tally.Counts `json:"idle" doc:"Days on which a holding did not trade and was valued at its last price, by reason"`
}

// Curve is the worth of 1 invested, on each execution day after its trades.
type Curve struct {
	Value       []float64   `json:"value"`
	Performance Performance `json:"performance"`
}

// Benchmark is what the portfolios are measured against.
type Benchmark struct {
	Name        string      `json:"name"`
	Value       []*float64  `json:"value" doc:"1 on its first day; null on a day that an index lacks"`
	Performance Performance `json:"performance" doc:"From the first to the last day that it has"`
}

// Sensitivity shows how the headline portfolio moves with one option.
type Sensitivity struct {
	ID    string `json:"id" enum:"costs,size,delay,limits"`
	Title string `json:"title"`
	Cases []Case `json:"cases"`
}

// Case is one value of an option.
type Case struct {
	Label       string       `json:"label"`
	Chosen      bool         `json:"chosen" doc:"The value that the report itself uses"`
	Performance *Performance `json:"performance" doc:"After costs; null if nothing could be traded"`
}

// Layered is the result of Layers.
type Layered struct {
	Dates  []market.Date `json:"dates" doc:"The execution days; none if no date could be layered"`
	Layers []Curve       `json:"layers" doc:"After costs, lowest factor values first"`
	// Benchmark holds the whole universe in equal weights, in the same tranches, without costs or limits.
	Benchmark   Curve        `json:"benchmark"`
	Blocked     tally.Counts `json:"blocked" doc:"Orders of all layers that were refused or cut, by reason"`
	Approximate bool         `json:"approximate" doc:"Price limits were estimated from prices that may be adjusted"`
}
