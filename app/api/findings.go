package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/figure"
)

func registerFindings(api huma.API, s *service.Service) {
	post(api, "findings", func(ctx context.Context, r service.FoldRequest) (figure.Sheet, error) {
		findings, err := s.Findings(ctx, r)
		return findings.Sheet, err
	})
	post(api, "explain", func(ctx context.Context, r service.ExplainRequest) (figure.Sheet, error) {
		explanation, err := s.Explain(ctx, r)
		return explanation.Sheet, err
	})
	post(api, "map", func(ctx context.Context, r service.MapRequest) (figure.Sheet, error) {
		drawn, err := s.Map(ctx, r)
		return drawn.Sheet, err
	})
	post(api, "explain/stock", s.ExplainStock)
	post(api, "seeds", func(ctx context.Context, r service.SeedsRequest) (figure.Sheet, error) {
		seeds, err := s.Seeds(ctx, r)
		return seeds.Sheet, err
	})
	post(api, "sensitivity", func(ctx context.Context, r service.SensitivityRequest) (figure.Sheet, error) {
		sensitivity, err := s.Sensitivity(ctx, r)
		return sensitivity.Sheet, err
	})
}
