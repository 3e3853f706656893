package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"
)

// StoredJob is a job that has not succeeded.
type StoredJob struct {
	ID  int
	Job json.RawMessage
	// Held says that a program, perhaps this one, still has the job in hand.
	Held bool
}

// HeldJob is a stored job in this program's hands. The system lets go of it if the program dies.
type HeldJob struct {
	ID        int
	workspace *Workspace
	lock      *flock.Flock
}

func (w *Workspace) jobLock(id int) string { return filepath.Join(w.Dir, "jobs", strconv.Itoa(id)) }

// HoldJob stores a new job, in place of the one that it resumes unless that is 0.
func (w *Workspace) HoldJob(ctx context.Context, job any, resumes int) (*HeldJob, error) {
	held := &HeldJob{workspace: w}
	err := w.write(ctx, func(tx *sql.Tx) error {
		if resumes != 0 {
			if err := w.dropJob(ctx, tx, resumes); err != nil {
				return err
			}
		}
		id, err := insert(ctx, tx, "INSERT INTO jobs VALUES (NULL, ?)", asJSON{job})
		if err != nil {
			return err
		}
		held.ID, held.lock = int(id), flock.New(w.jobLock(int(id)))
		if err := os.MkdirAll(filepath.Dir(held.lock.Path()), 0o700); err != nil {
			return err
		}
		return held.lock.Lock() // before anyone can see the job
	})
	if err != nil && held.lock != nil {
		held.Release()
	}
	return held, err
}

// Save replaces what is stored of the job. It gives up behind a long import, so that the job can still be cancelled.
func (h *HeldJob) Save(ctx context.Context, job any) error {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	_, err := h.workspace.exec(ctx, "UPDATE jobs SET job = ? WHERE id = ?", asJSON{job}, h.ID)
	return err
}

// Drop forgets the job.
func (h *HeldJob) Drop(ctx context.Context) error {
	_, err := h.workspace.exec(ctx, "DELETE FROM jobs WHERE id = ?", h.ID)
	return err
}

// Release lets go of the job.
func (h *HeldJob) Release() {
	_, _ = h.lock.Unlock(), os.Remove(h.lock.Path()) // a file that nobody has locked means nothing
}

// Jobs lists the stored jobs, oldest first.
func (w *Workspace) Jobs(ctx context.Context) ([]StoredJob, error) {
	jobs, err := list(ctx, w.db, func(j *StoredJob) []any { return []any{&j.ID, asJSON{&j.Job}} }, "SELECT id, job FROM jobs ORDER BY id")
	for i := 0; i < len(jobs) && err == nil; i++ {
		jobs[i].Held, err = w.isHeld(jobs[i].ID)
	}
	return jobs, err
}

func (w *Workspace) isHeld(id int) (bool, error) {
	lock := flock.New(w.jobLock(id), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return !free, err
}

// DropJob forgets a job that no program holds.
func (w *Workspace) DropJob(ctx context.Context, id int) error {
	return w.write(ctx, func(tx *sql.Tx) error { return w.dropJob(ctx, tx, id) })
}

// ErrNoJob says that a job is not stored.
var ErrNoJob = errors.New("that job has finished, or has been resumed or dismissed already")

func (w *Workspace) dropJob(ctx context.Context, tx *sql.Tx, id int) error {
	if held, err := w.isHeld(id); err != nil {
		return err
	} else if held {
		return fmt.Errorf("job %d has not ended; cancel it first", id)
	}
	err := tx.QueryRowContext(ctx, "DELETE FROM jobs WHERE id = ? RETURNING id", id).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNoJob
	}
	_ = os.Remove(w.jobLock(id)) // only a killed program leaves one
	return err
}
