package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"tidings/core/figure"
	"tidings/core/health"
	"tidings/core/market"
	"tidings/core/notice"
	"tidings/core/store"
)

// DefaultListedFaults is how many faults of each kind are listed.
const DefaultListedFaults = 10

// HealthRequest asks for the coverage of the data and its faults.
type HealthRequest struct {
	Listed int `json:"listed,omitempty" doc:"The most faults of each kind to list"`
}

// Health is the coverage of the data and its faults, and the sheet that shows them.
type Health struct {
	Prices    *health.Prices  `json:"prices,omitempty"`
	Corpora   []health.Corpus `json:"corpora"`
	Synthetic bool            `json:"synthetic"`
	Sheet     figure.Sheet    `json:"-"`
}

// Health checks the prices before any locked period, and counts the texts.
func (s *Service) Health(ctx context.Context, r HealthRequest) (Health, error) {
	if r.Listed < 0 {
		return Health{}, errors.New("the number of faults to list cannot be negative")
	}
	settings, err := s.workspace.Settings(ctx)
	if err != nil {
		return Health{}, err
	}
	locks, err := s.workspace.Locks(ctx)
	if err != nil {
		return Health{}, err
	}
	h, m, lock := Health{Corpora: []health.Corpus{}, Synthetic: settings.Synthetic}, cmp.Or(settings.Market, market.China), locks.Closed()
	var priced []string
	var censuses []*health.Census
	var group errgroup.Group
	group.Go(func() (err error) {
		censuses, err = s.countTexts(ctx, m)
		return err
	})
	group.Go(func() error {
		prices, err := s.workspace.Prices(ctx, health.Fields()...)
		if errors.Is(err, store.ErrNoPrices) {
			return nil
		} else if err != nil {
			return err
		}
		if priced = prices.Tickers; lock != nil {
			prices = prices.Before(lock.From)
		}
		h.Prices, err = s.checkPrices(ctx, prices, cmp.Or(r.Listed, DefaultListedFaults))
		return err
	})
	if err := group.Wait(); err != nil {
		return h, err
	}
	for _, census := range censuses {
		h.Corpora = append(h.Corpora, census.Result(priced))
	}
	if priced == nil && len(h.Corpora) == 0 {
		return h, errors.New("this workspace has no prices or texts to check; add them with tidings import")
	}
	h.Sheet = figure.HealthSheet(m, h.Prices, h.Corpora, h.Synthetic)
	if lock != nil {
		h.Sheet.Warnings = append(h.Sheet.Warnings, fmt.Sprintf("The period from %s is locked, so its prices are neither shown nor checked.", lock.From))
	}
	return h, nil
}

func (s *Service) checkPrices(ctx context.Context, prices *market.Prices, listed int) (*health.Prices, error) {
	profiles, err := s.workspace.Profiles(ctx)
	if err != nil || len(prices.Dates) == 0 {
		return nil, err
	}
	rules, err := s.rules()
	if err != nil {
		return nil, err
	}
	defer notice.Meanwhile(ctx, "checking the prices")()
	return new(health.CheckPrices(prices, profiles, rules, listed)), nil
}

func (s *Service) countTexts(ctx context.Context, m market.Market) ([]*health.Census, error) {
	var censuses []*health.Census
	var name string
	err := s.workspace.EachMention(ctx, func(mention store.MentionStamp) {
		if mention.Corpus != name {
			name, censuses = mention.Corpus, append(censuses, health.NewCensus(mention.Corpus, m))
		}
		censuses[len(censuses)-1].Add(mention.Available, mention.Ticker, mention.First)
	})
	return censuses, err
}
