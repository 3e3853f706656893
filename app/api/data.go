package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/store"
)

// uploadPart is a part of a file. Files come in parts, as plain bytes, since the window's WebKit
// holds a request in memory, and crashes on a body that is a Blob or a form with a file.
type uploadPart struct {
	Preferences
	Upload  string `query:"upload" doc:"Absent for the first part"`
	Name    string `query:"name" required:"true"`
	Offset  int64  `query:"offset"`
	RawBody []byte `contentType:"application/octet-stream"`
}

// Sources lists files.
type Sources struct {
	Sources []service.Source `json:"sources"`
}

// ImportID names a past import.
type ImportID struct {
	ID int64 `json:"id"`
}

// Done answers an operation that has nothing to tell.
type Done struct{}

func registerData(api huma.API, s *service.Service) {
	var intake *service.Intake
	if s != nil { // as it is for the API's description
		intake = s.NewIntake()
	}
	const largestPart = 16 << 20
	huma.Post(api, prefix+"data/upload", func(ctx context.Context, part *uploadPart) (*body[service.Source], error) {
		return answer(ctx, part.Preferences, func() (service.Source, error) {
			return intake.Upload(service.Source{Upload: part.Upload, Name: part.Name}, part.Offset, part.RawBody)
		})
	}, func(o *huma.Operation) { o.MaxBodyBytes, o.BodyReadTimeout = largestPart, -1 })
	post(api, "data/discard", func(_ context.Context, r Sources) (Done, error) { return Done{}, intake.Discard(r.Sources) })
	post(api, "data/preview", intake.Preview)
	post(api, "data/import", intake.Import)
	get(api, "data/progress", func(context.Context) (service.ImportProgress, error) { return intake.Progress(), nil })
	post(api, "data/cancel", func(context.Context, struct{}) (Done, error) {
		intake.Cancel()
		return Done{}, nil
	})
	get(api, "data/imports", intake.History)
	post(api, "data/undo", s.Undo)
	post(api, "data/report", func(ctx context.Context, r ImportID) (store.ImportReport, error) { return intake.Report(ctx, r.ID) })
	post(api, "data/rejections", func(ctx context.Context, r ImportID) (figure.Sheet, error) { return intake.Rejections(ctx, r.ID) })
	post(api, "data/search", func(ctx context.Context, r service.SearchRequest) (service.SearchResult, error) {
		defer intake.Index() // another process may have imported texts
		return s.Search(ctx, r)
	})
	post(api, "data/health", func(ctx context.Context, r service.HealthRequest) (figure.Sheet, error) {
		health, err := s.Health(ctx, r)
		return health.Sheet, err
	})
}
