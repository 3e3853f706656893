package api

import (
	"context"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/backtest"
	"tidings/core/econ"
	"tidings/core/evaluate"
	"tidings/core/event"
	"tidings/core/host"
	"tidings/core/market"
	"tidings/core/study"
)

// Workspace is what the screens need before they can show a form.
type Workspace struct {
	service.Overview
	Defaults    Defaults `json:"defaults"`
	Stamp       string   `json:"stamp" doc:"Changes with every write to the workspace"`
	Revision    string   `json:"revision" doc:"Changes whenever the same request could give other figures"`
	GridOptions []string `json:"grid_options" doc:"The options of a run that a sweep may vary"`
}

// Defaults are the values that blank options take.
type Defaults struct {
	Horizon   int    `json:"horizon"`
	Universe  string `json:"universe"`
	NewDays   int    `json:"new_days"`
	MinStocks int    `json:"min_stocks"`
	// Trading holds the defaults of each strategy.
	Trading     map[string]backtest.Options `json:"trading"`
	Events      event.Options               `json:"events"`
	TrainMonths int                         `json:"train_months"`
	TestMonths  int                         `json:"test_months"`
	LeadMinutes int                         `json:"lead_minutes"`
	Periods     int                         `json:"periods" doc:"Of impulse responses"`
	// The splits of a classifier's corpus, without and with another to test on.
	Split         string `json:"split"`
	TransferSplit string `json:"transfer_split"`
}

func registerWorkspace(api huma.API, s *service.Service) {
	get(api, "overview", func(ctx context.Context) (Workspace, error) {
		stamp := s.Stamp() // first, so that a write meanwhile is noticed
		revision, err := s.Revision(ctx)
		if err != nil {
			return Workspace{}, err
		}
		overview, err := s.Overview(ctx)
		return Workspace{overview, defaults(), stamp, revision, study.GridOptions()}, err
	})
	get(api, "stamp", func(context.Context) (string, error) { return s.Stamp(), nil })
	// Listing starts every plugin, so it is done once, and an abandoned request must not spoil the result.
	plugins := sync.OnceValue(func() []host.Listing { return s.Plugins(context.Background()) })
	get(api, "plugins", func(context.Context) ([]host.Listing, error) { return plugins(), nil })
}

func defaults() Defaults {
	d := Defaults{
		Horizon: evaluate.DefaultHorizon, Universe: market.AllStocks, NewDays: evaluate.DefaultNewDays, MinStocks: evaluate.DefaultMinStocks,
		TrainMonths: study.DefaultTrainMonths, TestMonths: study.DefaultTestMonths, LeadMinutes: study.DefaultLeadMinutes,
		Split: study.DefaultSplit, TransferSplit: study.DefaultTransferSplit, Periods: econ.DefaultPeriods,
		Trading: map[string]backtest.Options{},
	}
	// Defaults are valid, so completing them cannot fail.
	d.Events, _ = event.Options{}.Completed()
	for _, strategy := range []string{backtest.StrategyLayers, backtest.StrategyTopK, backtest.StrategyLongShort} {
		d.Trading[strategy], _ = backtest.Options{Strategy: strategy}.Completed()
	}
	return d
}
