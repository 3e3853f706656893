package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/market"
)

// DatedSheet is a sheet about one date, and the dates beside it.
type DatedSheet struct {
	market.Nearby
	Sheet      figure.Sheet `json:"sheet"`
	Portfolio  int          `json:"portfolio,omitempty" doc:"From 1"`
	Portfolios []string     `json:"portfolios,omitempty" locale:"text"`
}

// ItemSheet is a text's sheet, and the questions that the models can answer about it.
type ItemSheet struct {
	Sheet    figure.Sheet             `json:"sheet"`
	Readings []service.ReadingRequest `json:"readings"`
}

func registerDrill(api huma.API, s *service.Service) {
	post(api, "drill/ranked", func(ctx context.Context, r service.DayRequest) (DatedSheet, error) {
		day, err := s.RankedDay(ctx, r)
		return DatedSheet{Nearby: day.Nearby, Sheet: day.Sheet}, err
	})
	post(api, "drill/traded", func(ctx context.Context, r service.TradedDayRequest) (DatedSheet, error) {
		day, err := s.TradedDay(ctx, r)
		return DatedSheet{day.Nearby, day.Sheet, day.Portfolio, day.Portfolios}, err
	})
	post(api, "drill/stock", func(ctx context.Context, r service.StoryRequest) (DatedSheet, error) {
		story, err := s.Story(ctx, r)
		return DatedSheet{Nearby: story.Nearby, Sheet: story.Sheet}, err
	})
	post(api, "drill/text", func(ctx context.Context, r service.ItemRequest) (ItemSheet, error) {
		item, err := s.Item(ctx, r)
		return ItemSheet{item.Sheet, item.Questions()}, err
	})
	post(api, "drill/reading", func(ctx context.Context, r service.ReadingRequest) (figure.Sheet, error) {
		reading, err := s.Reading(ctx, r)
		return reading.Sheet, err
	})
	post(api, "drill/disagree", func(ctx context.Context, r service.DisputesRequest) (figure.Sheet, error) {
		disputes, err := s.Disputes(ctx, r)
		return disputes.Sheet, err
	})
}
