package store

import (
	"context"
	"database/sql"
	"encoding/json"
)

// Comparison is a saved choice of factors and of how to test them.
type Comparison struct {
	Name             string
	Factors, Against []string
	Options          json.RawMessage
}

// Comparisons lists the saved comparisons by name.
func (w *Workspace) Comparisons(ctx context.Context) ([]Comparison, error) {
	return list(ctx, w.db, func(c *Comparison) []any {
		return []any{&c.Name, asJSON{&c.Options}, asJSON{&c.Factors}, asJSON{&c.Against}}
	},
		`SELECT name, options,
			(SELECT json_group_array(factor ORDER BY id) FROM compared WHERE comparison = name AND NOT is_against),
			(SELECT json_group_array(factor ORDER BY id) FROM compared WHERE comparison = name AND is_against)
		FROM comparisons ORDER BY name`)
}

// SaveComparison stores a comparison, in place of any of its name.
func (w *Workspace) SaveComparison(ctx context.Context, c Comparison) error {
	return w.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `DELETE FROM comparisons WHERE name = ?1;
			INSERT INTO comparisons VALUES (?1, ?2);
			INSERT INTO compared SELECT NULL, ?1, value, 0 FROM json_each(?3) WHERE value IS NOT NULL;
			INSERT INTO compared SELECT NULL, ?1, value, 1 FROM json_each(?4) WHERE value IS NOT NULL`,
			c.Name, asJSON{c.Options}, asJSON{c.Factors}, asJSON{c.Against})
		return err
	})
}

// DeleteComparison forgets a saved comparison.
func (w *Workspace) DeleteComparison(ctx context.Context, name string) error {
	result, err := w.exec(ctx, "DELETE FROM comparisons WHERE name = ?", name)
	if err != nil {
		return err
	}
	if deleted, err := result.RowsAffected(); err != nil || deleted > 0 {
		return err
	}
	return w.NoComparison(ctx, name)
}

// NoComparison explains that none is saved under a name.
func (w *Workspace) NoComparison(ctx context.Context, name string) error {
	return notFound(ctx, w.db, "saved comparison", name, "comparisons", "add one with: tidings comparisons save NAME FACTOR...")
}
