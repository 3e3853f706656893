package service

import (
	"context"
	"fmt"

	"tidings/core/market"
	"tidings/core/store"
)

// Lock keeps the days from a date on out of every test, until Unlock.
func (s *Service) Lock(ctx context.Context, from string) (store.Lock, error) {
	date, err := market.ParseDate(from)
	if err != nil {
		return store.Lock{}, err
	}
	prices, err := s.workspace.Prices(ctx)
	if err != nil {
		return store.Lock{}, err
	}
	if date <= prices.Dates[0] {
		return store.Lock{}, fmt.Errorf("the prices start on %s, so a lock from %s would leave nothing to test", prices.Dates[0], date)
	}
	return s.workspace.Lock(ctx, date)
}

// Unlock opens the locked period. Every later result says when.
func (s *Service) Unlock(ctx context.Context) (store.Lock, error) { return s.workspace.Unlock(ctx) }
