package service

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"tidings/core/figure"
	"tidings/core/store"
	"tidings/core/study"
)

// Entry is a finished run, a blend or an imported factor.
type Entry struct {
	study.Record
	ID       int64           `json:"id" doc:"Written #ID, it names the run even after it was replaced or deleted. An imported factor has 0"`
	Replaced bool            `json:"replaced" doc:"A later run took its name"`
	Tags     []string        `json:"tags"`
	Outdated *study.Outdated `json:"outdated,omitempty" doc:"Set if its data has changed since it was made"`
}

// History lists the runs and imported factors, oldest first.
func (s *Service) History(ctx context.Context) ([]Entry, error) {
	stored, err := s.workspace.History(ctx)
	if err != nil {
		return nil, err
	}
	past, err := s.past(ctx)
	entries := make([]Entry, len(stored))
	for i, row := range stored {
		e := Entry{ID: row.ID, Tags: row.Tags}
		if row.Record == nil {
			e.Record = study.ImportRecord(row.Name)
			e.Started = time.Unix(row.ImportedAt, 0).UTC()
		} else if err := json.Unmarshal(row.Record, &e.Record); err != nil {
			return nil, err
		}
		if e.Replaced = !row.Current && !e.Deleted; row.Current && row.Record != nil {
			e.Outdated = past.OfRun(&e.Record)
		}
		entries[i] = e
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { // a run is stored when it ends
		return a.ended().Compare(b.ended())
	})
	return entries, err
}

func (e Entry) ended() time.Time {
	return e.Started.Add(time.Duration(e.Seconds * float64(time.Second)))
}

// findEntries returns for each reference the factor of that name, or else the run of that #ID.
func (s *Service) findEntries(ctx context.Context, references ...string) (found []Entry, err error) {
	entries, err := s.History(ctx)
	if err != nil {
		return nil, err
	}
	for _, reference := range references {
		i := slices.IndexFunc(entries, func(e Entry) bool { return e.Name == reference && !e.Replaced && !e.Deleted })
		if i < 0 {
			i = slices.IndexFunc(entries, func(e Entry) bool { return e.ID > 0 && fmt.Sprint("#", e.ID) == reference })
		}
		if i < 0 {
			return nil, fmt.Errorf("there is no run or imported factor named %q; tidings runs lists them", reference)
		}
		found = append(found, entries[i])
	}
	return found, nil
}

// RunRequest names a run, by its name or its #ID.
type RunRequest struct {
	Run string `json:"run"`
}

// RunFolds returns the folds of a finished run.
func (s *Service) RunFolds(ctx context.Context, r RunRequest) (figure.Folds, error) {
	found, err := s.findEntries(ctx, r.Run)
	if err != nil {
		return figure.Folds{}, err
	}
	locks, err := s.workspace.Locks(ctx)
	return figure.NewFolds(found[0].Schedule, locks), err
}

// DiffRequest names two runs, each by its name or its #ID.
type DiffRequest struct {
	A string `json:"a"`
	B string `json:"b"`
}

// DiffRuns lists what differs between two runs.
func (s *Service) DiffRuns(ctx context.Context, r DiffRequest) (figure.Table, error) {
	found, err := s.findEntries(ctx, r.A, r.B)
	if err != nil {
		return figure.Table{}, err
	}
	return figure.RunDifferences(r.A, r.B, found[0].Record, found[1].Record), nil
}

// Renaming gives a factor a new name.
type Renaming struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Rename renames a run or an imported factor with its seeds and settings, and wherever it is named.
func (s *Service) Rename(ctx context.Context, r Renaming) (Renaming, error) {
	return r, s.editFactors(ctx, []string{r.From, r.To}, func(c study.Catalogue) ([]store.FactorEdit, error) { return c.Renaming(r.From, r.To) })
}

// Deletion names factors to delete.
type Deletion struct {
	Names []string `json:"names"`
	// Confirmed deletes them. Without it, nothing changes and the answer says what would go.
	Confirmed bool `json:"confirmed"`
}

// Delete deletes runs or imported factors with their seeds and settings, and names them all. Their records and models stay.
func (s *Service) Delete(ctx context.Context, d Deletion) (Deletion, error) {
	gone := Deletion{Confirmed: d.Confirmed}
	err := s.editFactors(ctx, d.Names, func(c study.Catalogue) ([]store.FactorEdit, error) {
		edits, err := c.Deleting(d.Names)
		for _, edit := range edits {
			gone.Names = append(gone.Names, edit.Name)
		}
		if !d.Confirmed {
			return nil, err
		}
		return edits, err
	})
	slices.Sort(gone.Names)
	return gone, err
}

// editFactors refuses to touch names that a job in any program's queue is about to store.
func (s *Service) editFactors(ctx context.Context, names []string, decide func(study.Catalogue) ([]store.FactorEdit, error)) error {
	return s.workspace.EditFactors(ctx, func(factors []store.FactorInfo) ([]store.FactorEdit, error) {
		held, _, err := s.storedJobs(ctx)
		for _, job := range held {
			if i := slices.IndexFunc(names, job.Makes); i >= 0 {
				return nil, fmt.Errorf("a run named %q is in the queue; wait for it, or cancel it first", names[i])
			}
		}
		catalogue, readErr := study.NewCatalogue(factors)
		if err = cmp.Or(err, readErr); err != nil {
			return nil, err
		}
		return decide(catalogue)
	})
}

// Tagging adds and removes tags of a factor.
type Tagging struct {
	Name   string   `json:"name"`
	Add    []string `json:"add,omitempty"`
	Remove []string `json:"remove,omitempty"`
}

// Tag returns the tags that the factor then has. They stay with the name when a run replaces it.
func (s *Service) Tag(ctx context.Context, t Tagging) ([]string, error) {
	for _, tag := range t.Add {
		if err := study.CheckTag(tag); err != nil {
			return nil, err
		}
	}
	return s.workspace.Tag(ctx, t.Name, t.Add, t.Remove)
}
