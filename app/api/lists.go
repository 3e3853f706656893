package api

import (
	"context"
	"fmt"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/figure"
)

// ListExport asks for a table of an issued list.
type ListExport struct {
	Format string              `json:"format" enum:"csv,xlsx"`
	Part   string              `json:"part" enum:"orders,ranking"`
	List   service.ListRequest `json:"list"`
}

// PortfolioChoice names a portfolio.
type PortfolioChoice struct {
	Portfolio string `json:"portfolio"`
}

func registerLists(api huma.API, s *service.Service) {
	get(api, "portfolios", s.Histories)
	post(api, "today", s.QueueToday)
	post(api, "list", func(ctx context.Context, r service.ListRequest) (figure.Sheet, error) {
		list, err := s.List(ctx, r)
		return list.Sheet, err
	})
	post(api, "live", func(ctx context.Context, c PortfolioChoice) (figure.Sheet, error) {
		results, err := s.LiveResults(ctx, c.Portfolio)
		return results.Sheet, err
	})
}

func registerListExport(api huma.API, s *service.Service, save Saver) {
	post(api, "export/list", func(ctx context.Context, e ListExport) (Exported, error) {
		list, err := s.List(ctx, e.List)
		if err != nil {
			return Exported{}, err
		}
		name := fmt.Sprintf("%s-%s-v%d.%s", e.Part, list.Date, list.Version, e.Format)
		return export(name, save, func(w io.Writer) error { return list.Encode(e.Part, w, "."+e.Format) })
	})
}
