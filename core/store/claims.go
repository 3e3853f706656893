package store

import (
	"context"
	"slices"
	"sync"
)

// Claim notes the fits and scores that a task has used so far, so that Clean keeps them if it is cut short.
// A nil Claim notes nothing.
type Claim struct {
	workspace *Workspace
	task      string
	mutex     sync.Mutex
	scorers   []string
}

// Claim starts a task's claim. It stores nothing yet.
func (w *Workspace) Claim(task string) *Claim { return &Claim{workspace: w, task: task} }

// Add claims a scorer's fit and scores.
func (c *Claim) Add(ctx context.Context, scorer string) error {
	if c == nil {
		return nil
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if slices.Contains(c.scorers, scorer) {
		return nil
	}
	c.scorers = append(c.scorers, scorer)
	_, err := c.workspace.exec(ctx, "INSERT OR IGNORE INTO claims VALUES (?, ?)", c.task, scorer)
	return err
}

// Settle ends the claim unless the task failed. From then on its result says what it needs.
func (c *Claim) Settle(ctx context.Context, failure error) {
	if failure == nil && len(c.scorers) > 0 {
		// A claim that stays costs only room.
		_, _ = c.workspace.exec(ctx, "DELETE FROM claims WHERE task = ? AND scorer IN (SELECT value FROM json_each(?))", c.task, asJSON{c.scorers})
	}
}
