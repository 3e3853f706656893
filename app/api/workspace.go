package api

import (
	"context"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/evaluate"
	"tidings/core/host"
	"tidings/core/study"
)

// Workspace is what the screens need before they can show a form.
type Workspace struct {
	service.Overview
	Defaults Defaults `json:"defaults"`
}

// Defaults are the values that blank options take.
type Defaults struct {
	Horizon     int    `json:"horizon"`
	Universe    string `json:"universe"`
	TrainMonths int    `json:"train_months"`
	TestMonths  int    `json:"test_months"`
	LeadMinutes int    `json:"lead_minutes"`
}

func registerWorkspace(api huma.API, s *service.Service) {
	get(api, "overview", func(ctx context.Context) (Workspace, error) {
		overview, err := s.Overview(ctx)
		return Workspace{overview, Defaults{
			Horizon: evaluate.DefaultHorizon, Universe: evaluate.AllStocks,
			TrainMonths: study.DefaultTrainMonths, TestMonths: study.DefaultTestMonths, LeadMinutes: study.DefaultLeadMinutes,
		}}, err
	})
	// Listing starts every plugin, so it is done once, and an abandoned request must not spoil the result.
	plugins := sync.OnceValue(func() []host.Listing { return s.Plugins(context.Background()) })
	get(api, "plugins", func(context.Context) ([]host.Listing, error) { return plugins(), nil })
}
