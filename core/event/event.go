// Package event shows when returns move around a score: an event study with a placebo,
// a regression of stocks' returns on past scores, and one of the market's return.
package event

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"tidings/core/market"
	"tidings/core/tally"
)

// Input is the data, all on the same dates and stocks. NaN is missing.
type Input struct {
	Scores  market.Panel // dated the trading day on which they first count
	Returns market.Panel // from the previous close; missing where the stock did not trade
	Market  []float64    // the market's return on each date
	Lag     int          // trading days from a score's date to its execution close: 0 or 1
}

// Report holds the three analyses. One that cannot be made is nil, and a warning says why.
type Report struct {
	Options       Options           `json:"options"`
	From          string            `json:"from" doc:"The first date with a score"`
	To            string            `json:"to"`
	Scores        int               `json:"scores"`
	FirstTradable int               `json:"first_tradable" doc:"The first day after a score whose return could be earned"`
	Study         *Study            `json:"study,omitempty"`
	Panel         *PanelRegression  `json:"panel,omitempty"`
	Market        *MarketRegression `json:"market,omitempty"`
	Warnings      []string          `json:"warnings"`
	Conventions   []string          `json:"conventions"`
	LeftOut       tally.Counts      `json:"left_out"`
}

// notes are what an analysis has to say beside its result.
type notes struct {
	warnings []string
	leftOut  tally.Counts
}

// Run makes the analyses that the data allows, and fails only if it allows none.
func Run(in Input, o Options) (Report, error) {
	o, err := o.Completed()
	if err != nil {
		return Report{}, err
	}
	if err := in.check(); err != nil {
		return Report{}, err
	}
	s, err := newSample(in, o)
	if err != nil {
		return Report{}, err
	}
	r := Report{
		Options: o, From: in.Scores.Dates[s.first].String(), To: in.Scores.Dates[s.end-1].String(), Scores: s.scores,
		FirstTradable: s.firstTradable(), Warnings: []string{}, Conventions: s.conventions(), LeftOut: tally.Counts{},
	}
	r.LeftOut.Add("infinite scores", s.infinite)

	names := [...]string{"event study", "panel regression", "market regression"}
	var said [len(names)]notes
	var failures [len(names)]error
	var analyses sync.WaitGroup
	analyses.Go(func() { r.Study, failures[0] = s.study(&said[0]) })
	analyses.Go(func() { r.Panel, failures[1] = s.regressPanel(&said[1]) })
	analyses.Go(func() { r.Market, failures[2] = s.regressMarket(&said[2]) })
	analyses.Wait()
	for i, name := range names {
		if failures[i] != nil {
			r.Warnings = append(r.Warnings, fmt.Sprintf("No %s: %v.", name, failures[i]))
		}
		r.Warnings = append(r.Warnings, said[i].warnings...)
		for _, count := range said[i].leftOut {
			r.LeftOut.Add(name+": "+count.Reason, count.Count)
		}
	}
	if !slices.Contains(failures[:], nil) {
		return Report{}, errors.New("the data allows no analysis. " + strings.Join(r.Warnings, " "))
	}
	return r, nil
}

func (in Input) check() error {
	cells := len(in.Returns.Dates) * len(in.Returns.Tickers)
	switch {
	case !slices.Equal(in.Scores.Dates, in.Returns.Dates) || !slices.Equal(in.Scores.Tickers, in.Returns.Tickers) ||
		len(in.Scores.Values) != cells || len(in.Returns.Values) != cells || len(in.Market) != len(in.Returns.Dates):
		return errors.New("the scores, the returns and the market must share their dates and stocks")
	case in.Lag < 0 || in.Lag > 1:
		return fmt.Errorf("a score is traded 0 or 1 days after its date, not %d", in.Lag)
	}
	return nil
}
