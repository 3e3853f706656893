package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/figure"
)

func registerCompare(api huma.API, s *service.Service) {
	post(api, "compare", func(ctx context.Context, r service.CompareRequest) (figure.Sheet, error) {
		comparison, err := s.Compare(ctx, r)
		return comparison.Sheet, err
	})
}
