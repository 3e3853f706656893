// Package service holds the use cases that the window and the command line share.
package service

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"tidings/core/factor"
	"tidings/core/figure"
	"tidings/core/host"
	"tidings/core/market"
	"tidings/core/memo"
	"tidings/core/store"
	"tidings/core/study"
)

// Service works on one workspace.
type Service struct {
	// Queue runs studies in the background.
	Queue       *study.Queue
	workspace   *store.Workspace
	host        host.Host
	warmth      *warmth
	comparisons *comparisons
	program     string // see programStamp
	markets     *memo.Memo[string, *loadedMarket]
}

// DefaultDir returns the workspace to use when none is named: TIDINGS_WORKSPACE, or ~/Tidings/default.
func DefaultDir() string {
	if dir := os.Getenv("TIDINGS_WORKSPACE"); dir != "" {
		return dir
	}
	home, _ := os.UserHomeDir() // without one, the path is relative
	return filepath.Join(home, "Tidings", "default")
}

// Open opens the workspace in dir, creating it on first use.
func Open(ctx context.Context, dir string, plugins host.Host) (*Service, error) {
	workspace, err := store.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	s := &Service{workspace: workspace, host: plugins, warmth: newWarmth(), comparisons: newComparisons(), program: programStamp(), markets: memo.New[string, *loadedMarket](2)}
	s.Queue = study.NewQueue(s.Run)
	return s, nil
}

// KeepPanels suits a service that answers many requests: it keeps the prices and the factors last used in memory.
func (s *Service) KeepPanels() { s.workspace.KeepPanels() }

// Close cancels the queued runs, ends the warm plugins and releases the workspace.
func (s *Service) Close() error {
	s.Queue.Close()
	s.warmth.close()
	s.comparisons.close()
	return s.workspace.Close()
}

// Overview says what a workspace holds.
type Overview struct {
	Dir       string             `json:"dir"`
	Market    market.Market      `json:"market" doc:"cn or us; empty before the first import"`
	Synthetic bool               `json:"synthetic"`
	Prices    *PriceInfo         `json:"prices,omitempty"`
	Corpora   []store.CorpusInfo `json:"corpora"`
	Universes []string           `json:"universes"`
	Indices   []string           `json:"indices"`
	Series    []string           `json:"series"`
	Factors   []Factor           `json:"factors" doc:"Without the settings of sweeps and the seeds of runs"`
	Controls  []Control          `json:"controls" doc:"The built-in factors whose names no stored one has taken"`
	Locked    string             `json:"locked,omitempty" doc:"The first day of the locked period"`
}

// PriceInfo gives the extent of the prices.
type PriceInfo struct {
	Stocks int    `json:"stocks"`
	Days   int    `json:"days"`
	From   string `json:"from"`
	To     string `json:"to"`
}

// Factor is a factor that can be tested. Run is absent if it was imported.
type Factor struct {
	Name  string        `json:"name"`
	Color string        `json:"color" doc:"As in its charts"`
	Run   *study.Record `json:"run,omitempty"`
}

// Control is a built-in factor.
type Control struct {
	Name       string `json:"name"`
	Definition string `json:"definition"`
}

// Overview reads what the workspace holds.
func (s *Service) Overview(ctx context.Context) (Overview, error) {
	settings, err := s.workspace.Settings(ctx)
	if err != nil {
		return Overview{}, err
	}
	o := Overview{Dir: s.workspace.Dir, Market: settings.Market, Synthetic: settings.Synthetic, Factors: []Factor{}}
	if prices, err := s.workspace.Prices(ctx); err == nil {
		o.Prices = &PriceInfo{len(prices.Tickers), len(prices.Dates), prices.Dates[0].String(), prices.Dates[len(prices.Dates)-1].String()}
	} else if !errors.Is(err, store.ErrNoPrices) {
		return o, err
	}
	if o.Corpora, err = s.workspace.Corpora(ctx); err != nil {
		return o, err
	}
	if o.Universes, err = s.workspace.Universes(ctx); err != nil {
		return o, err
	}
	if o.Indices, err = s.workspace.Indices(ctx); err != nil {
		return o, err
	}
	if o.Series, err = s.workspace.SeriesNames(ctx); err != nil {
		return o, err
	}
	locks, err := s.workspace.Locks(ctx)
	if err != nil {
		return o, err
	}
	if lock := locks.Closed(); lock != nil {
		o.Locked = lock.From.String()
	}
	factors, err := s.workspace.Factors(ctx)
	for _, name := range factor.Controls() {
		if !slices.ContainsFunc(factors, func(f store.FactorInfo) bool { return f.Name == name }) {
			o.Controls = append(o.Controls, Control{name, factor.Define(name)})
		}
	}
	for _, info := range factors {
		run, err := study.RecordOf(info)
		if err != nil {
			return o, err
		}
		if run == nil || !run.IsPart() {
			o.Factors = append(o.Factors, Factor{info.Name, figure.FactorColor(len(o.Factors)), run})
		}
	}
	return o, err
}
