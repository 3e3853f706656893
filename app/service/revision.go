package service

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
)

// Stamp changes whenever any process writes to the workspace or its rules.
func (s *Service) Stamp() string { return s.workspace.Stamp() + "/" + s.rulesDigest() }

// Revision changes whenever the same request could give other figures.
func (s *Service) Revision(ctx context.Context) (string, error) {
	stored, err := s.workspace.Revision(ctx)
	return digest(stored, s.rulesDigest()), err
}

func (s *Service) rulesDigest() string {
	rules, err := os.ReadFile(filepath.Join(s.workspace.Dir, RulesFile)) // the bench reports a file that it cannot read
	return digest(string(rules), fmt.Sprint(err))
}

func digest(parts ...string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}
