package service

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"tidings/core/store"
)

// SavedComparison is a request to compare factors, under a name.
type SavedComparison struct {
	Name    string         `json:"name"`
	Request CompareRequest `json:"request"`
}

// Comparisons lists the saved comparisons.
func (s *Service) Comparisons(ctx context.Context) ([]SavedComparison, error) {
	stored, err := s.workspace.Comparisons(ctx)
	saved := make([]SavedComparison, len(stored))
	for i, c := range stored {
		if err := json.Unmarshal(c.Options, &saved[i].Request.Options); err != nil {
			return nil, err
		}
		saved[i].Name, saved[i].Request.Factors, saved[i].Request.Against = c.Name, c.Factors, c.Against
	}
	return saved, err
}

// SavedComparison finds one by name.
func (s *Service) SavedComparison(ctx context.Context, name string) (SavedComparison, error) {
	saved, err := s.Comparisons(ctx)
	if err != nil {
		return SavedComparison{}, err
	}
	if i := slices.IndexFunc(saved, func(c SavedComparison) bool { return c.Name == name }); i >= 0 {
		return saved[i], nil
	}
	return SavedComparison{}, s.workspace.NoComparison(ctx, name)
}

// SaveComparison stores a comparison, in place of any of its name.
func (s *Service) SaveComparison(ctx context.Context, c SavedComparison) (SavedComparison, error) {
	if strings.TrimSpace(c.Name) == "" {
		return c, errors.New("a saved comparison needs a name")
	}
	options := c.Request.Options
	if _, err := options.Completed(); err != nil {
		return c, err
	}
	if err := s.findFactors(ctx, &bench{options: options}, c.Request.Factors); err != nil {
		return c, err
	}
	options.Against = nil
	encoded, err := json.Marshal(options)
	if err != nil {
		return c, err
	}
	return c, s.workspace.SaveComparison(ctx, store.Comparison{Name: c.Name, Factors: c.Request.Factors, Against: c.Request.Against, Options: encoded})
}

// DeleteComparison forgets a saved comparison. Its factors stay.
func (s *Service) DeleteComparison(ctx context.Context, name string) error {
	return s.workspace.DeleteComparison(ctx, name)
}
