package store

import "context"

// Names lists what the user has named: factors, runs, classifiers, corpora, universes, industries and series.
func (w *Workspace) Names(ctx context.Context) ([]string, error) {
	return list(ctx, w.db, itself[string], `SELECT name FROM factors UNION SELECT name FROM runs UNION SELECT name FROM classifications
		UNION SELECT name FROM corpora UNION SELECT DISTINCT universe FROM members UNION SELECT DISTINCT industry FROM profiles
		UNION SELECT DISTINCT name FROM series`)
}
