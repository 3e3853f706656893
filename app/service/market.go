package service

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tidings/core/evaluate"
	"tidings/core/factor"
	"tidings/core/market"
	"tidings/core/memo"
)

// loadedMarket is the prices up to any locked period, and what is derived from them alone. Tests share it.
type loadedMarket struct {
	prices     *market.Prices
	profiles   []market.Security
	all        *market.Universe
	executions *memo.Memo[market.Trade, *market.Execution]
	universes  *memo.Memo[string, *market.Universe]
	controls   *memo.Memo[string, market.Panel]
}

// loadMarket gives the bench the market with the usual fields and some extra ones, and the universe of all stocks.
func (s *Service) loadMarket(ctx context.Context, b *bench, extra ...market.Field) error {
	revision, err := s.workspace.ImportsRevision(ctx)
	if err != nil {
		return err
	}
	supplied, err := s.workspace.PriceFields(ctx)
	if err != nil {
		return err
	}
	fields := slices.Concat(market.ExecutionFields(), market.UniverseFields(),
		market.TradingFields(func(f market.Field) bool { return slices.Contains(supplied, f) }))
	fields, end := append(slices.DeleteFunc(fields, func(f market.Field) bool { return f == market.Open }), extra...), market.Never
	if lock := b.locks.Closed(); lock != nil {
		end = lock.From
	}
	b.market, err = s.markets.Get(fmt.Sprint(fields, int(end)), revision, func() (*loadedMarket, error) { return s.readMarket(ctx, fields, end) })
	if err == nil {
		b.Prices, b.Profiles, b.Universe, b.Executions = b.market.prices, b.market.profiles, b.market.all, b.market.executions
	}
	return err
}

// extraFields lists the price fields that only some tests read.
func (b *bench) extraFields() (fields []market.Field) {
	all := slices.Concat(b.candidates, b.Against)
	if slices.ContainsFunc(all, func(c evaluate.Candidate) bool { return c.Trade == market.NextOpen }) {
		fields = append(fields, market.Open)
	}
	if b.options.Trading.VolumeShare > 0 || slices.ContainsFunc(all, func(c evaluate.Candidate) bool { return c.Name == factor.Turnover }) {
		fields = append(fields, market.VolumeCapFields()...)
	}
	return fields
}

func (s *Service) readMarket(ctx context.Context, fields []market.Field, end market.Date) (m *loadedMarket, err error) {
	const timings, universes = 3, 16
	m = &loadedMarket{
		executions: memo.New[market.Trade, *market.Execution](timings), universes: memo.New[string, *market.Universe](universes),
		controls: memo.New[string, market.Panel](len(factor.Controls())),
	}
	if m.prices, err = s.workspace.Prices(ctx, fields...); err != nil {
		return nil, err
	}
	if end != market.Never {
		if m.prices = m.prices.Before(end); len(m.prices.Dates) == 0 {
			return nil, fmt.Errorf("all the prices lie in the period locked from %s; open it with tidings unlock", end)
		}
	}
	if m.profiles, err = s.workspace.Profiles(ctx); err != nil {
		return nil, err
	}
	m.all = market.NewUniverse(m.prices, m.profiles)
	return m, nil
}

// universe returns the universe of a name, or the union of several joined by +, as in csi300+csi500.
func (s *Service) universe(ctx context.Context, m *loadedMarket, name string) (*market.Universe, error) {
	if name == market.AllStocks {
		return m.all, nil
	}
	return m.universes.Get(name, "", func() (*market.Universe, error) {
		members, err := s.members(ctx, name)
		if err != nil {
			return nil, err
		}
		return m.all.Of(name, members), nil
	})
}

func (s *Service) members(ctx context.Context, name string) (members []market.Membership, err error) {
	names, err := s.workspace.Universes(ctx)
	if err != nil {
		return nil, err
	}
	parts := []string{name}
	if !slices.Contains(names, name) {
		parts = strings.Split(name, "+")
	}
	for _, part := range parts {
		if !slices.Contains(names, part) {
			return nil, fmt.Errorf("there is no universe named %q; choose from %q, or add it with: tidings import members FILE --name NAME",
				part, append(names, market.AllStocks))
		}
		spells, err := s.workspace.Members(ctx, part)
		if err != nil {
			return nil, err
		}
		members = append(members, spells...)
	}
	return members, nil
}

func (s *Service) universes(ctx context.Context, m *loadedMarket) (universes []*market.Universe, err error) {
	names, err := s.workspace.Universes(ctx)
	if err != nil || len(names) == 0 {
		return nil, err
	}
	for _, name := range slices.Insert(names, 0, market.AllStocks) {
		universe, err := s.universe(ctx, m, name)
		if err != nil {
			return nil, err
		}
		universes = append(universes, universe)
	}
	return universes, nil
}
