package service

import (
	"context"
	"slices"

	"tidings/core/host"
	"tidings/studies"
)

// ShippedStudy returns the study file that a name stands for. A plugin of that name hides it.
func (s *Service) ShippedStudy(ctx context.Context, name string) (content []byte, found bool) {
	content, found = studies.File(name)
	return content, found && !slices.ContainsFunc(s.Plugins(ctx), func(p host.Listing) bool { return p.Name == name })
}
