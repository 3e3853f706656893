package service

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"tidings/core/figure"
	"tidings/core/store"
	"tidings/core/study"
)

// Backup is a backup that has been saved and verified.
type Backup struct {
	store.Backup
	Summary string `json:"summary"`
}

// Backup saves the workspace in one file, while it stays in use.
func (s *Service) Backup(ctx context.Context, path string) (Backup, error) {
	if path == "" {
		return Backup{}, errors.New("the backup has no path; name a file, such as backup.zip")
	}
	saved, err := s.workspace.Backup(ctx, path, RulesFile)
	summary := fmt.Sprintf("Saved and verified %s (%s; models: %d).", saved.Path, size(saved.Bytes), saved.Fits)
	if len(saved.Damaged) > 0 {
		summary += " " + fmt.Sprintf("Damaged models left out: %d; repeating their runs fits them again.", len(saved.Damaged))
	}
	return Backup{saved, summary}, err
}

// BackupInto saves a backup in a folder, under the workspace's name and the time.
func (s *Service) BackupInto(ctx context.Context, dir string) (Backup, error) {
	return s.Backup(ctx, filepath.Join(dir, filepath.Base(s.Dir())+time.Now().Format("-20060102-150405")+".zip"))
}

// Restore makes a new workspace of a backup, and returns its folder.
func Restore(ctx context.Context, backup, dir string) (string, error) {
	if store.Exists(dir) {
		return "", fmt.Errorf("%s is a workspace already, and a backup is restored only into a new folder; name another", dir)
	}
	if err := CheckVacant(dir); err != nil {
		return "", err
	}
	if err := store.Restore(ctx, backup, dir); err != nil {
		return "", err
	}
	return filepath.Abs(dir)
}

// Cleaning is what a cleaning removed, or would remove.
type Cleaning struct {
	store.Cleaning
	Table   figure.Table `json:"table"`
	Summary string       `json:"summary"`
}

// Clean removes what no factor, classifier, unfinished run or running program needs.
func (s *Service) Clean(ctx context.Context, options store.CleanOptions) (Cleaning, error) {
	c, err := s.workspace.Clean(ctx, options, abandonedAfter, func() ([]string, error) { return study.Needed(ctx, s.workspace) })
	table := figure.Table{Title: "Clean up", Columns: []figure.Column{{Name: "Not needed"}, {Name: "Count", Numeric: true}, {Name: "Room", Numeric: true}}}
	add := func(what string, amount store.Amount) {
		table.Rows = append(table.Rows, []string{what, fmt.Sprint(amount.Count), size(amount.Bytes)})
	}
	add("Unused models", c.Fits)
	add("Unused scores", c.Scores)
	add("Half-made models", c.Staging)
	add("Caches", c.Caches)
	add("Abandoned uploads", c.Uploads)
	add("Free pages of the database", c.FreePages)
	sentences := []string{fmt.Sprintf("The cleaning has freed %s.", size(c.Bytes))}
	if c.DryRun {
		sentences[0] = fmt.Sprintf("Cleaning would free %s.", size(c.Bytes))
	}
	if c.Busy {
		sentences = append(sentences, "A run or a backup is using the workspace, so models, scores and caches stay; clean again when it has ended.")
	}
	for _, name := range c.Unfinished {
		sentences = append(sentences, fmt.Sprintf("The work of the unfinished run %q is kept, so that it can resume.", name))
	}
	return Cleaning{c, table, strings.Join(sentences, " ")}, err
}

func size(bytes int64) string { return humanize.Bytes(uint64(bytes)) }
