package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/notice"
)

// Undoing says what undoing an import does.
type Undoing struct {
	Import ImportRecord
	// Repeated lists the later imports of its kind and name, which keep all that they gave.
	// Emptied lists those of them that then add nothing, and so lose their record.
	Repeated, Emptied []int64
	// Corrections counts the texts that go with a label of the user's own.
	Corrections int
	// Gone is set if the last import of its kind and name goes.
	Gone bool
	// Changes is the list of them afterwards.
	Changes []Change
}

var errTrial = errors.New("only a trial")

// Undo leaves the data as if an import had never happened, all or nothing. An id of 0 is the latest.
// A trial changes nothing, and gives the same answer or refusal.
func (w *Workspace) Undo(ctx context.Context, id int64, trial bool) (Undoing, error) {
	u := undo{ctx: ctx, isTrial: trial}
	err := w.write(ctx, func(tx *sql.Tx) error {
		defer notice.Meanwhile(ctx, "undoing the import")()
		u.tx = tx
		if err := u.run(id); err != nil || !trial {
			return err
		}
		return errTrial
	})
	if errors.Is(err, errTrial) {
		err = nil
	}
	return u.Undoing, err
}

type undo struct {
	Undoing
	ctx context.Context
	tx  *sql.Tx
	// isTrial spares the moving of texts, which is most of the work and changes no answer.
	isTrial bool
	// firstDocument is the lowest id of a text that the affected imports stored.
	firstDocument int32
}

func (u *undo) run(id int64) (err error) {
	if id == 0 {
		if err := u.tx.QueryRowContext(u.ctx, "SELECT coalesce(max(id), 0) FROM imports WHERE "+standing).Scan(&id); err != nil {
			return err
		}
		if id == 0 {
			return errors.New("this workspace has no import to undo")
		}
	}
	if u.Import, err = readImport(u.ctx, u.tx, id); err != nil {
		return err
	}
	calendar, err := readCalendar(u.ctx, u.tx)
	if err != nil {
		return err
	}
	imports, err := u.affected()
	if err != nil {
		return err
	}
	if err := u.repeatWithout(imports); err != nil {
		return err
	}
	if err := u.tidy(len(imports) > 0); err != nil {
		return err
	}
	if err := u.record(calendar); err != nil {
		return err
	}
	u.Changes, err = readChanges(u.ctx, u.tx)
	return err
}

// affected returns the import and the later ones of its kind and name, without those of a factor that was deleted.
func (u *undo) affected() ([]*Import, error) {
	settings, err := readSettings(u.ctx, u.tx)
	if err != nil {
		return nil, err
	}
	s, err := readSecurities(u.ctx, u.tx)
	if err != nil {
		return nil, err
	}
	stored, err := list(u.ctx, u.tx, func(im *Import) []any { return []any{&im.id, asJSON{&im.terms}, asJSON{&im.report}} },
		`SELECT id, terms, report FROM imports WHERE id >= ? AND kind = ? AND name = ? AND (kind <> 'factor' OR id IN (SELECT import_id FROM blocks)) ORDER BY id`,
		u.Import.ID, u.Import.Kind, u.Import.Name)
	if err != nil || len(stored) == 0 || stored[0].id != u.Import.ID {
		return nil, err
	}
	imports := make([]*Import, len(stored))
	for i := range stored {
		im := &stored[i]
		im.ctx, im.tx, im.Market, im.securities, im.from = u.ctx, u.tx, settings.MarketOrDefault(), s, market.Never
		im.options, imports[i] = ImportOptions{Kind: u.Import.Kind, Name: u.Import.Name, Replace: im.terms.Replace}, im
	}
	return imports, nil
}

// repeatWithout removes what the imports stored, and repeats all but the first.
func (u *undo) repeatWithout(imports []*Import) (err error) {
	replays, ids := make([]replay, len(imports)), []int64{}
	for i, im := range imports {
		if ids = append(ids, im.id); i == 0 {
			continue
		}
		if !im.terms.Journalled {
			return fmt.Errorf("import %d cannot be undone exactly, since the later import %d may rest on it and kept no copy of its rows; undo that one first", u.Import.ID, im.id)
		}
		if replays[i], err = im.recall(); err != nil {
			return err
		}
	}
	if u.firstDocument, err = firstDocumentOf(u.ctx, u.tx, ids); err != nil {
		return err
	}
	script := `UPDATE imports SET kind = 'undone' WHERE id = ?2;
		UPDATE corpora SET label_scale = NULL, scale_import = NULL WHERE scale_import IN (SELECT value FROM json_each(?1));`
	for _, table := range []string{"blocks", "identities", "mentions", "profiles", "members", "calendar", "series", "journals"} {
		script += "DELETE FROM " + table + " WHERE import_id IN (SELECT value FROM json_each(?1));"
	}
	if _, err := u.tx.ExecContext(u.ctx, script, asJSON{ids}, u.Import.ID); err != nil {
		return err
	}
	for i := 1; i < len(imports); i++ {
		if err := u.repeat(imports[i], replays[i]); err != nil {
			return err
		}
		imports[i], replays[i] = nil, nil // their rows may fill the memory
	}
	return nil
}

func (u *undo) repeat(im *Import, again replay) error {
	report := &im.report
	given, rejections := report.Rows+report.Duplicates, report.Rejections
	report.Rows, report.Duplicates, report.Notes = 0, 0, nil
	if err := cmp.Or(again(), im.catchUp()); err != nil {
		return fmt.Errorf("import %d cannot be undone, since the later import %d would have been refused without it; undo that one first. The refusal: %w", u.Import.ID, im.id, err)
	}
	report.Duplicates, report.Rejections = max(given-report.Rows, 0), rejections
	if u.Repeated = append(u.Repeated, im.id); report.Rows > 0 {
		return im.save()
	}
	u.Emptied = append(u.Emptied, im.id)
	_, err := u.tx.ExecContext(u.ctx, `UPDATE imports SET kind = 'undone' WHERE id = ?1;
		DELETE FROM changes WHERE id = ?1;
		DELETE FROM identities WHERE import_id = ?1;
		DELETE FROM mentions WHERE import_id = ?1;
		DELETE FROM journals WHERE import_id = ?1`, im.id)
	return err
}

// tidy removes what only the import had brought: texts, a corpus, a factor, the market. Securities keep their ids, which lists and scores use.
func (u *undo) tidy(hadRows bool) error {
	kind, name := u.Import.Kind, u.Import.Name
	err := u.tx.QueryRowContext(u.ctx, `SELECT ?3 AND iif(?1 = 'factor', NOT EXISTS (SELECT 1 FROM blocks WHERE dataset = ?4),
		NOT EXISTS (SELECT 1 FROM imports WHERE kind = ?1 AND name = ?2))`, kind, name, hadRows, factorDataset(name)).Scan(&u.Gone)
	if err == nil && kind == "texts" {
		err = u.withdrawTexts()
	}
	if err != nil {
		return err
	}
	_, err = u.tx.ExecContext(u.ctx, `DELETE FROM corpora WHERE ?3 AND ?1 = 'texts' AND name = ?2 AND NOT ?4;
		DELETE FROM factors WHERE ?3 AND ?1 = 'factor' AND name = ?2;
		DELETE FROM settings WHERE key IN ('market', 'synthetic') AND NOT EXISTS (SELECT 1 FROM imports WHERE `+standing+` AND coalesce(terms ->> key, TRUE))`, kind, name, u.Gone, u.isTrial)
	return err
}

// withdrawTexts moves the documents that no import gives any longer to the corpus of id 0. So their
// ids are never used again, the index of texts stays valid, and a stale run can still show what it scored.
func (u *undo) withdrawTexts() error {
	const orphans = "corpus_id = (SELECT id FROM corpora WHERE name = ?1) AND d.id >= ?2 AND import_id IN (SELECT id FROM imports WHERE kind = 'undone')"
	err := u.tx.QueryRowContext(u.ctx, "SELECT count(DISTINCT document_id) FROM corrections CROSS JOIN documents d ON d.id = document_id WHERE "+orphans,
		u.Import.Name, u.firstDocument).Scan(&u.Corrections)
	if err != nil {
		return err
	}
	if _, err := u.tx.ExecContext(u.ctx, `INSERT OR IGNORE INTO corpora (id, name) VALUES (0, char(1));
		UPDATE documents AS d SET corpus_id = 0 WHERE NOT ?3 AND `+orphans, u.Import.Name, u.firstDocument, u.isTrial); err != nil {
		return err
	}
	c, err := findCorpus(u.ctx, u.tx, u.Import.Name)
	if err != nil {
		return err
	}
	return u.checkCorrections(c)
}

// checkCorrections refuses to leave the user's own labels on a scale that has gone.
func (u *undo) checkCorrections(c storedCorpus) error {
	var isLabelled bool
	if err := u.tx.QueryRowContext(u.ctx, "SELECT label_scale IS NOT NULL FROM corpora WHERE id = ?", c.id).Scan(&isLabelled); err != nil {
		return err
	}
	labels, err := list(u.ctx, u.tx, func(l *corpus.Label) []any { return []any{&l.Text, &l.Polarity} }, `SELECT DISTINCT label, polarity FROM corrections
		WHERE label <> '' AND id IN (SELECT max(c.id) FROM corrections c CROSS JOIN documents d ON d.id = document_id
		WHERE corpus_id = ? AND import_id IN (SELECT id FROM imports WHERE `+standing+`) GROUP BY content)`, c.id)
	for _, label := range labels {
		if polarity, offScale := c.scale.Polarity(label.Text); isLabelled && (offScale != nil || polarity != label.Polarity) {
			return fmt.Errorf("import %d cannot be undone, since it fixed the scale of the labels, and your correction %q would mean something else without it; withdraw such corrections first", u.Import.ID, label.Text)
		}
	}
	return err
}

// record puts the undoing in place of the import among the changes, under the next id of an import.
func (u *undo) record(calendar []market.CalendarDay) (err error) {
	var from sql.Null[market.Date]
	if from.Valid = u.Import.Kind == "calendar"; from.Valid {
		if from.V, err = firstMovedDay(u.ctx, u.tx, calendar); err != nil {
			return err
		}
	}
	_, err = u.tx.ExecContext(u.ctx, `UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'imports';
		UPDATE changes SET id = (SELECT seq FROM sqlite_sequence WHERE name = 'imports'), undone = ?1, first_day = coalesce(?2, first_day) WHERE id = ?1`, u.Import.ID, from)
	return err
}
