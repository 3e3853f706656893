package store

import (
	"context"
	"database/sql"
	"encoding/json"
)

// FactorEdit renames or deletes a factor, or only rewrites its record.
type FactorEdit struct {
	Name, NewName string
	Delete        bool
	// Record replaces that of the factor's run. Of an imported factor, it is kept only on deletion.
	Record any
}

// EditFactors makes the edits that decide chooses in view of all the factors, all or none. A record is never deleted.
func (w *Workspace) EditFactors(ctx context.Context, decide func([]FactorInfo) ([]FactorEdit, error)) error {
	return w.write(ctx, func(tx *sql.Tx) error {
		factors, err := readFactors(ctx, tx)
		if err != nil {
			return err
		}
		edits, err := decide(factors)
		for i := 0; i < len(edits) && err == nil; i++ {
			err = edits[i].apply(ctx, tx)
		}
		return err
	})
}

func (e FactorEdit) apply(ctx context.Context, tx *sql.Tx) error {
	script := "UPDATE runs SET record = ?3 WHERE id = (SELECT run_id FROM factors WHERE name = ?1);"
	if e.Delete {
		script += `INSERT INTO runs SELECT NULL, ?1, ?3 FROM factors WHERE name = ?1 AND run_id IS NULL;
			DELETE FROM run_scores WHERE run_id = (SELECT run_id FROM factors WHERE name = ?1);
			DELETE FROM blocks WHERE dataset = ?2;
			DELETE FROM factors WHERE name = ?1`
	} else if e.NewName != "" {
		script += `UPDATE runs SET name = ?4 WHERE id = (SELECT run_id FROM factors WHERE name = ?1);
			UPDATE imports SET name = ?4 WHERE id IN (SELECT import_id FROM blocks WHERE dataset = ?2);
			UPDATE blocks SET dataset = ?5 WHERE dataset = ?2;
			UPDATE portfolios SET terms = json_replace(terms, '$.options.against',
				json((SELECT json_group_array(iif(value = ?1, ?4, value)) FROM json_each(terms, '$.options.against'))));
			UPDATE factors SET name = ?4 WHERE name = ?1`
	}
	_, err := tx.ExecContext(ctx, script, e.Name, factorDataset(e.Name), asJSON{e.Record}, e.NewName, factorDataset(e.NewName))
	return err
}

// Tag adds and removes a factor's tags, and returns those that it then has.
func (w *Workspace) Tag(ctx context.Context, name string, add, remove []string) (tags []string, err error) {
	err = w.write(ctx, func(tx *sql.Tx) error {
		if _, _, err := readFactor(ctx, tx, name); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM tags WHERE factor = ?1 AND tag IN (SELECT value FROM json_each(?3));
			INSERT OR IGNORE INTO tags SELECT ?1, value FROM json_each(?2)`, name, asJSON{append([]string{}, add...)}, asJSON{remove})
		if err == nil {
			tags, err = list(ctx, tx, itself[string], "SELECT tag FROM tags WHERE factor = ? ORDER BY tag", name)
		}
		return err
	})
	return tags, err
}

// HistoryEntry is a finished run or an imported factor.
type HistoryEntry struct {
	ID         int64 // of the run; 0 for an imported factor
	Name       string
	Record     json.RawMessage // nil for an imported factor
	ImportedAt int64           // Unix seconds
	Current    bool            // its factor has been neither replaced nor deleted
	Tags       []string
}

// History lists the imported factors, and then every finished run, oldest first.
func (w *Workspace) History(ctx context.Context) ([]HistoryEntry, error) {
	return list(ctx, w.db, func(e *HistoryEntry) []any {
		return []any{&e.ID, &e.Name, asJSON{&e.Record}, &e.ImportedAt, &e.Current, asJSON{&e.Tags}}
	}, `SELECT coalesce(r.id, 0), coalesce(r.name, f.name), record,
			(SELECT coalesce(max(imported_at), 0) FROM imports WHERE kind = 'factor' AND name = f.name), f.name IS NOT NULL,
			(SELECT json_group_array(tag ORDER BY tag) FROM tags WHERE factor = f.name)
		FROM runs r FULL JOIN factors f ON f.run_id = r.id ORDER BY 1, 4, 2`)
}
