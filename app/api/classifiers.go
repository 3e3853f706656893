package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/figure"
)

func registerClassifiers(api huma.API, s *service.Service) {
	post(api, "classify", s.SubmitClassifier)
	get(api, "classifiers", s.Classifiers)
	post(api, "classifiers/compare", func(ctx context.Context, r service.ClassifiersRequest) (figure.Sheet, error) {
		rivalry, err := s.CompareClassifiers(ctx, r)
		return rivalry.Sheet, err
	})
	post(api, "review", s.Review)
	post(api, "correct", s.Correct)
}
