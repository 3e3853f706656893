package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/figure"
)

func registerSeries(api huma.API, s *service.Service) {
	post(api, "sentiment", func(ctx context.Context, r service.SentimentRequest) (figure.Sheet, error) {
		index, err := s.Sentiment(ctx, r)
		return index.Sheet, err
	})
	post(api, "causality", func(ctx context.Context, r service.CausalityRequest) (figure.Sheet, error) {
		causality, err := s.Causality(ctx, r)
		return causality.Sheet, err
	})
}
