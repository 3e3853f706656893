package service

import (
	"context"
	"fmt"
	"slices"

	"tidings/core/corpus"
	"tidings/core/ingest"
	"tidings/core/market"
	"tidings/core/sentiment"
	"tidings/core/store"
	"tidings/core/synth"
)

// DemoCommentary names the corpus that GenerateCommentary makes.
const DemoCommentary = "synthetic-commentary"

// GenerateCommentary imports one security's prices, writes commentary with a planted
// lead against them, and marks the workspace as synthetic. It refuses one that holds the user's own data.
func (s *Service) GenerateCommentary(ctx context.Context, prices string, reading ingest.Options, config synth.CommentaryConfig) (store.ImportReport, error) {
	if err := config.Check(); err != nil {
		return store.ImportReport{}, err
	}
	if err := s.checkOnlySynthetic(ctx); err != nil {
		return store.ImportReport{}, err
	}
	reading.Market = market.China
	report, err := s.workspace.Import(ctx, store.ImportOptions{Kind: "prices", Market: market.China, Synthetic: true}, func(im *store.Import) error {
		return load(ctx, im, ImportRequest{Options: reading, Files: []string{prices}}, ingest.Prices, im.Prices)
	})
	if err != nil {
		return report, err
	}
	texts, err := s.commentary(ctx, config)
	if err != nil {
		return report, err
	}
	corpora, err := s.workspace.Corpora(ctx)
	if err != nil {
		return report, err
	}
	if !slices.ContainsFunc(corpora, func(c store.CorpusInfo) bool { return c.Name == DemoCommentary }) {
		return report, plant(ctx, s, "texts", DemoCommentary, texts, labelledAtPublication)
	}
	return report, s.checkSameCommentary(ctx, texts)
}

func (s *Service) commentary(ctx context.Context, config synth.CommentaryConfig) ([]corpus.Text, error) {
	prices, err := s.workspace.Prices(ctx, market.ExecutionFields()...)
	if err != nil {
		return nil, err
	}
	if len(prices.Tickers) != 1 {
		return nil, fmt.Errorf("commentary is written about one security, and %s now has the prices of %d; give a file of one, and a new folder with -w", s.workspace.Dir, len(prices.Tickers))
	}
	price, err := sentiment.OwnPrice(prices, prices.Tickers[0])
	if err != nil {
		return nil, err
	}
	var closes market.Series
	for t, value := range price.Values {
		if value > 0 {
			closes.Dates, closes.Values = append(closes.Dates, price.Dates[t]), append(closes.Values, value)
		}
	}
	return synth.Commentary(prices.Tickers[0], closes, config)
}

// checkSameCommentary lets the command be repeated, but keeps two planted truths out of one corpus.
func (s *Service) checkSameCommentary(ctx context.Context, texts []corpus.Text) error {
	stored, err := s.workspace.Mentions(ctx, DemoCommentary)
	words := map[string]bool{}
	for _, m := range stored {
		words[m.Title+m.Body] = true
	}
	if err == nil && slices.ContainsFunc(texts, func(t corpus.Text) bool { return !words[t.Title+t.Body] }) {
		return fmt.Errorf("%s holds other generated commentary; give this one a new folder with -w", s.workspace.Dir)
	}
	return err
}
