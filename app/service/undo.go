package service

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tidings/core/store"
)

// UndoRequest names an import to undo.
type UndoRequest struct {
	ID int64 `json:"id,omitempty" doc:"The latest import if absent"`
	// Confirmed undoes it. Without it, nothing changes and the answer says what would.
	Confirmed bool `json:"confirmed"`
}

// Undone says what undoing an import affects.
type Undone struct {
	Import    store.ImportRecord `json:"import" doc:"Without its rejected rows"`
	Confirmed bool               `json:"confirmed"`
	Stale     []string           `json:"stale" doc:"The runs, blends and classifiers that become stale"`
	Effects   []string           `json:"effects" locale:"text"`
}

// Undo leaves the data as if an import had never happened. Results and issued lists stay.
func (s *Service) Undo(ctx context.Context, r UndoRequest) (Undone, error) {
	held, _, err := s.storedJobs(ctx)
	if err != nil {
		return Undone{}, err
	}
	if len(held)+len(s.Unfinished()) > 0 {
		return Undone{}, errors.New("a run is in the queue and may be reading this data; wait for it, or cancel it first")
	}
	past, err := s.past(ctx)
	if err != nil {
		return Undone{}, err
	}
	before, err := s.outdatedIn(ctx, past)
	if err != nil {
		return Undone{}, err
	}
	portfolios, err := s.workspace.Portfolios(ctx)
	if err != nil {
		return Undone{}, err
	}
	undoing, err := s.workspace.Undo(ctx, r.ID, !r.Confirmed)
	if err != nil {
		return Undone{}, err
	}
	undone := Undone{Import: undoing.Import, Confirmed: r.Confirmed, Stale: []string{}}
	undone.Import.Rejections, past.Changes = nil, undoing.Changes
	after, err := s.outdatedIn(context.WithoutCancel(ctx), past)
	for _, result := range after {
		if result.IsStale() && !slices.ContainsFunc(before, func(o OutdatedResult) bool {
			return o.IsStale() && o.Name == result.Name && o.IsClassifier == result.IsClassifier
		}) {
			undone.Stale = append(undone.Stale, result.Name)
		}
	}
	undone.Effects = effectsOf(undoing, undone.Stale, len(portfolios) > 0)
	return undone, err
}

func effectsOf(u store.Undoing, stale []string, hasLists bool) []string {
	effects := []string{fmt.Sprintf("Every row that it added or changed is taken back, %d in all.", u.Import.Rows)}
	say := func(applies bool, sentence string) {
		if applies {
			effects = append(effects, sentence)
		}
	}
	say(len(u.Repeated) > 0, fmt.Sprintf("%d later imports keep all that their files gave, also where it was a duplicate.", len(u.Repeated)))
	say(len(u.Emptied) > 0, fmt.Sprintf("%d of them then add nothing, and leave the list of imports.", len(u.Emptied)))
	say(u.Gone && u.Import.Name != "", fmt.Sprintf("Nothing is left of %q, so it is removed.", u.Import.Name))
	say(u.Gone && u.Import.Kind == "prices", "The workspace is left without prices.")
	say(u.Corrections > 0, fmt.Sprintf("Your corrections of %d of its texts are lost.", u.Corrections))
	say(len(stale) > 0, fmt.Sprintf("These results become stale: %s.", strings.Join(stale, ", ")))
	say(hasLists, "Issued lists stay as they were issued; their track record follows the prices.")
	return effects
}
