package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"tidings/core/market"
)

// Lock keeps a final period out of every test until it is opened.
type Lock struct {
	From   market.Date `json:"from" doc:"The first day of the period"`
	Locked time.Time   `json:"locked"`
	Opened *time.Time  `json:"opened,omitempty"`
}

// Locks is a workspace's locks, oldest first. Only the last can be closed.
type Locks []Lock

// Closed returns the lock that is in force, or nil.
func (l Locks) Closed() *Lock {
	if len(l) == 0 || l[len(l)-1].Opened != nil {
		return nil
	}
	return &l[len(l)-1]
}

// Locks returns every lock that was ever set.
func (w *Workspace) Locks(ctx context.Context) (Locks, error) { return readLocks(ctx, w.db) }

func readLocks(ctx context.Context, q querier) (Locks, error) {
	locks := Locks{}
	err := q.QueryRowContext(ctx, "SELECT (SELECT value FROM settings WHERE key = 'locks')").Scan(asJSON{&locks})
	return locks, err
}

// Lock hides the days from a date on. A lock in force may grow, but not shrink.
func (w *Workspace) Lock(ctx context.Context, from market.Date) (Lock, error) {
	return w.changeLocks(ctx, func(locks Locks) (Locks, error) {
		switch closed := locks.Closed(); {
		case closed == nil:
			return append(locks, Lock{From: from, Locked: time.Now().UTC()}), nil
		case from > closed.From:
			return nil, fmt.Errorf("the period from %s is locked, and a later date would open part of it; open it first with tidings unlock", closed.From)
		default:
			closed.From = from
			return locks, nil
		}
	})
}

// Unlock opens the locked period, and records when.
func (w *Workspace) Unlock(ctx context.Context) (Lock, error) {
	return w.changeLocks(ctx, func(locks Locks) (Locks, error) {
		closed := locks.Closed()
		if closed == nil {
			return nil, errors.New("no period is locked")
		}
		closed.Opened = new(time.Now().UTC())
		return locks, nil
	})
}

func (w *Workspace) changeLocks(ctx context.Context, change func(Locks) (Locks, error)) (last Lock, err error) {
	err = w.write(ctx, func(tx *sql.Tx) error {
		locks, err := readLocks(ctx, tx)
		if err != nil {
			return err
		}
		if locks, err = change(locks); err != nil {
			return err
		}
		last = locks[len(locks)-1]
		_, err = tx.ExecContext(ctx, "INSERT OR REPLACE INTO settings VALUES ('locks', ?)", asJSON{locks})
		return err
	})
	return last, err
}
