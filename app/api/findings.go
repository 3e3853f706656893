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
	post(api, "explain", s.Explain)
	post(api, "sensitivity", func(ctx context.Context, r service.SensitivityRequest) (figure.Sheet, error) {
		sensitivity, err := s.Sensitivity(ctx, r)
		return sensitivity.Sheet, err
	})
}
