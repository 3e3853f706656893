package store

import (
	"context"
	"os"
	"strings"

	"github.com/gofrs/flock"

	"tidings/core/notice"
)

// The system lets go of these locks when their holder dies.
const (
	// useLock is shared by whatever uses fits, scores or caches, and held alone by a cleaning.
	useLock = "tidings.lock"
	// A fit is made in artifacts/staging-KEY.RANDOM, by the holder of artifacts/staging-KEY.lock.
	stagingPrefix = "staging-"
)

// Use keeps Clean away from the fits, scores and caches until release is called.
func (w *Workspace) Use(ctx context.Context) (release func(), err error) {
	if w.readOnly {
		return func() {}, nil
	}
	lock := flock.New(w.path(useLock))
	err = notice.Await(ctx, "waiting for the cleaning of this workspace to finish", lock.TryRLock)
	return func() { _ = lock.Close() }, explain(err)
}

// HoldFit waits until no other run is making the fit of a key, and keeps others from it until release is called.
// It also clears away what killed fits have left.
func (w *Workspace) HoldFit(ctx context.Context, key string) (release func(), err error) {
	if w.readOnly {
		return nil, errReadOnly
	}
	if err := os.MkdirAll(w.path(artifactsFolder), 0o700); err != nil {
		return nil, explain(err)
	}
	err = notice.Await(ctx, "waiting for another run, which is fitting the same model", func() (done bool, err error) {
		release, err = w.tryHoldFit(key)
		return release != nil, err
	})
	if err != nil {
		return nil, explain(err)
	}
	w.eachAbandonedStaging(key, func(path string) { _ = os.RemoveAll(path) }) // what stays is tried again next time
	return release, nil
}

// tryHoldFit returns no release if another has the key.
func (w *Workspace) tryHoldFit(key string) (release func(), err error) {
	lock := flock.New(w.path(artifactsFolder, stagingPrefix+key+".lock"))
	if locked, err := lock.TryLock(); !locked {
		return nil, err
	}
	held, _ := lock.Stat()
	if named, _ := os.Stat(lock.Path()); !os.SameFile(held, named) { // its last holder has just removed it
		return nil, lock.Close()
	}
	return func() { _, _ = os.Remove(lock.Path()), lock.Close() }, nil
}

// eachAbandonedStaging visits the staging folders that no living fit uses. The caller holds the key own, if any.
func (w *Workspace) eachAbandonedStaging(own string, visit func(path string)) {
	entries, _ := os.ReadDir(w.path(artifactsFolder)) // an absent folder holds none
	for _, entry := range entries {
		rest, isStaging := strings.CutPrefix(entry.Name(), stagingPrefix)
		if !isStaging {
			continue
		}
		release := func() {}
		if key, _, _ := strings.Cut(rest, "."); key != own {
			if release, _ = w.tryHoldFit(key); release == nil {
				continue
			}
		}
		if entry.IsDir() {
			visit(w.path(artifactsFolder, entry.Name()))
		}
		release()
	}
}
