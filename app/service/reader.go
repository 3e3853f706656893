package service

import (
	"context"
	"slices"

	"tidings/core/factor"
	"tidings/core/locale"
	"tidings/core/market"
)

// Reader returns a reader of this workspace's results. With no rising colour, the market's own is used.
func (s *Service) Reader(ctx context.Context, language locale.Language, rising locale.Rising) (locale.Reader, error) {
	reader := locale.Reader{Language: language, Rising: rising}
	if rising == "" {
		settings, err := s.workspace.Settings(ctx)
		if err != nil {
			return reader, err
		}
		if settings.Market == market.US {
			reader.Rising = locale.Green
		}
	}
	if language != locale.Chinese {
		return reader, nil
	}
	names, err := s.workspace.Names(ctx)
	reader.Names = slices.Concat(names, factor.Controls())
	return reader, err
}
