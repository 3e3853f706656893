package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/study"
)

func registerClassifiers(api huma.API, s *service.Service) {
	post(api, "classify", func(_ context.Context, spec study.ClassifySpec) (study.Job, error) {
		return s.Queue.SubmitClassifier(spec, s.Classify)
	})
	get(api, "classifiers", s.Classifiers)
	post(api, "classifiers/compare", func(ctx context.Context, r service.ClassifiersRequest) (figure.Sheet, error) {
		rivalry, err := s.CompareClassifiers(ctx, r)
		return rivalry.Sheet, err
	})
	post(api, "review", s.Review)
	post(api, "correct", s.Correct)
}
