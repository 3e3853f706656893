package service

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"tidings/core/evaluate"
	"tidings/core/whole"
)

// keptComparisons is how many finished comparisons the cache holds; the least recently shown go first.
const keptComparisons = 100

// comparisonKey digests all that a comparison's figures rest on: the request, the workspace, its rules and this program.
func (s *Service) comparisonKey(ctx context.Context, r CompareRequest) (key string, err error) {
	if r.Options, err = r.Completed(); err != nil {
		return "", err
	}
	revision, err := s.Revision(ctx)
	if err != nil {
		return "", err
	}
	encoded, err := json.Marshal(r)
	return digest(string(encoded), revision, s.program), err
}

// programStamp tells this build from others. If it cannot, no other process shares the stamp.
func programStamp() string {
	path, _ := os.Executable()
	if info, err := os.Stat(path); err == nil {
		return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
	}
	return time.Now().String()
}

// recallOrCompare shows a comparison from the cache or, failing that, as it is computed.
// The cache holds the leaderboard ahead of the whole sheet, which takes far longer to read.
func (s *Service) recallOrCompare(ctx context.Context, key string, r CompareRequest, show func(CompareStep)) error {
	cache, err := s.workspace.CacheDir()
	if err != nil {
		return err
	}
	path := filepath.Join(cache, "comparisons", key+".json")
	if recallSteps(path, show) {
		_, _ = s.bench(ctx, r.Factors, r.Options) // only to have the data in memory for the next question
		return nil
	}
	var leaderboard CompareStep
	comparison, err := s.compare(ctx, r, func(step CompareStep) {
		leaderboard = step
		show(step)
	})
	if err != nil {
		return err
	}
	finished := CompareStep{Stage: evaluate.Finished, Sheet: comparison.Sheet}
	if now, err := s.comparisonKey(ctx, r); err == nil && now == key { // else it may have seen later data
		_ = keepSteps(path, leaderboard, finished) // without it, the comparison is only computed again
	}
	show(finished)
	return nil
}

func recallSteps(path string, show func(CompareStep)) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	_ = os.Chtimes(path, time.Time{}, time.Now()) // it only puts off the file's turn to go
	for decoder := json.NewDecoder(file); ; {
		var step CompareStep
		if decoder.Decode(&step) != nil {
			return false
		}
		if show(step); step.Stage == evaluate.Finished {
			return true
		}
	}
}

func keepSteps(path string, steps ...CompareStep) error {
	var content []byte
	for _, step := range steps {
		encoded, err := json.Marshal(step)
		if err != nil {
			return err
		}
		content = append(content, encoded...)
	}
	folder := filepath.Dir(path)
	if err := cmp.Or(os.MkdirAll(folder, 0o700), whole.WriteFile(path, content)); err != nil {
		return err
	}
	entries, err := os.ReadDir(folder)
	var files []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range files[min(keptComparisons, len(files)):] {
		err = cmp.Or(err, os.Remove(filepath.Join(folder, old.Name())))
	}
	return err
}
