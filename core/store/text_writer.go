package store

import (
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"tidings/core/corpus"
)

// MaxTextBytes bounds a document, so that it fits one message to a plugin.
const MaxTextBytes = 2 << 20

// LabelOptions say what the labels of an import mean.
type LabelOptions struct {
	Known corpus.Known
	// Order lists the labels from most negative to most positive; nil infers it.
	Order []string
}

// textWriter adds documents, mentions and labels to a corpus.
type textWriter struct {
	im        *Import
	options   LabelOptions
	corpusID  int64
	scale     *corpus.Scale
	documents map[corpus.Digest]int64
	mentions  map[mentionKey]storedLabel
	// labelled holds the rows that carry a label until the scale is known.
	labelled                             []labelledRow
	addDocument, addMention, addLabelRow *sql.Stmt
}

type labelledRow struct {
	at       Origin
	label    string
	mentions []mentionKey
	isNew    bool
}

// Texts returns the writer of the corpus that the import names.
func (im *Import) Texts(options LabelOptions) (Writer[corpus.Text], error) {
	w := &textWriter{im: im, options: options, documents: map[corpus.Digest]int64{}, mentions: map[mentionKey]storedLabel{}}
	err := im.tx.QueryRowContext(im.ctx, `INSERT INTO corpora (name) VALUES (?)
		ON CONFLICT DO UPDATE SET name = name RETURNING id, label_scale`, im.options.Name).Scan(&w.corpusID, asJSON{&w.scale})
	if err != nil {
		return nil, err
	}
	if options.Order != nil && w.scale != nil && !slices.Equal(options.Order, w.scale.Order) {
		return nil, fmt.Errorf("the labels of %q already have a scale (%s); import under another --name to change it", im.options.Name, w.scale)
	}
	prepare := func(statement **sql.Stmt, query string) (err error) {
		*statement, err = im.tx.PrepareContext(im.ctx, query) // closed with the transaction
		return err
	}
	return w, errors.Join(
		prepare(&w.addDocument, "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"),
		prepare(&w.addMention, "INSERT INTO mentions VALUES (?, ?, ?)"),
		prepare(&w.addLabelRow, "INSERT INTO labels VALUES (?, ?, ?, ?, ?)"),
		each(im.ctx, im.tx, func(rows *sql.Rows) error {
			var id int64
			var identity sql.RawBytes
			if err := rows.Scan(&id, &identity); err != nil {
				return err
			}
			w.documents[corpus.Digest(identity)] = id
			return nil
		}, "SELECT id, identity FROM documents WHERE corpus_id = ?", w.corpusID),
		eachMention(im.ctx, im.tx, w.corpusID, func(key mentionKey, label storedLabel) error {
			w.mentions[key] = label
			return nil
		}))
}

func (w *textWriter) Add(at Origin, text corpus.Text) error {
	if size := len(text.Title) + len(text.Body) + len(text.Source); size > MaxTextBytes {
		w.im.reject(at, "", fmt.Sprintf("the text has %d bytes, over the limit of %d; split it", size, MaxTextBytes))
		return nil
	}
	document, err := w.document(text)
	if err != nil {
		return err
	}
	tickers := text.Tickers
	if len(tickers) == 0 {
		tickers = []string{""}
	}
	row := labelledRow{at: at, label: text.Label}
	for _, ticker := range tickers {
		security, err := w.im.security(securityKey{ticker: ticker})
		if err != nil {
			return err
		}
		key := mentionKey{document, security}
		row.mentions = append(row.mentions, key)
		if _, exists := w.mentions[key]; !exists {
			w.mentions[key], row.isNew = storedLabel{}, true
			if _, err := w.addMention.Exec(document, security, w.im.id); err != nil {
				return err
			}
		}
	}
	if row.label == "" {
		w.im.count(row.isNew)
	} else {
		w.labelled = append(w.labelled, row)
	}
	return nil
}

// document returns the id of a text, storing it if it is new.
func (w *textWriter) document(t corpus.Text) (int64, error) {
	content, report := corpus.DigestOf(t.Title, t.Body), t.Report
	optional := func(v *float64) string {
		if v == nil {
			return ""
		}
		return strconv.FormatFloat(*v, 'g', -1, 64)
	}
	identity := corpus.DigestOf(string(content[:]), strconv.FormatInt(t.Published.Unix(), 10), strconv.FormatInt(t.Received.Unix(), 10),
		t.Source, report.Broker, strconv.Itoa(report.FiscalYear), optional(report.Forecast), optional(report.Revision))
	if id, exists := w.documents[identity]; exists {
		return id, nil
	}
	w.im.usesMarket = w.im.usesMarket || !t.AvailableAt().IsZero()
	result, err := w.addDocument.Exec(w.corpusID, w.im.id, identity[:], content[:], seconds(t.Published), t.DateOnly, seconds(t.Received),
		t.Source, report.Broker, report.FiscalYear, report.Forecast, report.Revision, t.Title, t.Body)
	if err != nil {
		return 0, err
	}
	id, err := result.LastInsertId()
	w.documents[identity] = id
	return id, err
}

func (w *textWriter) label(key mentionKey, text string) (changed bool, err error) {
	before, label := w.mentions[key], storedLabel{text, w.options.Known}
	if before == label || before.text == text && !label.known.Stated { // silence does not withdraw a statement
		return false, nil
	}
	w.mentions[key] = label
	_, err = w.addLabelRow.Exec(key.document, key.security, w.im.id, text, sql.Null[int]{V: label.known.Days, Valid: label.known.Stated})
	return true, err
}

// Finish fixes the scale and stores the labels that are new or changed.
func (w *textWriter) Finish() error {
	if len(w.labelled) == 0 {
		return nil
	}
	if err := w.fixScale(); err != nil {
		return err
	}
	given, disputed := map[mentionKey]string{}, map[mentionKey]bool{}
	for _, row := range w.labelled {
		for _, key := range row.mentions {
			if other, repeated := given[key]; repeated && other != row.label {
				disputed[key] = true
			}
			given[key] = row.label
		}
	}
	for _, row := range w.labelled {
		if slices.ContainsFunc(row.mentions, func(key mentionKey) bool { return disputed[key] }) {
			w.im.reject(row.at, "label", "another row gives the same text a different label, so neither label is used")
			continue
		}
		for _, key := range row.mentions {
			changed, err := w.label(key, row.label)
			if err != nil {
				return err
			}
			row.isNew = row.isNew || changed
		}
		w.im.count(row.isNew)
	}
	return nil
}

// fixScale gives a corpus its scale if it has none, and checks every label against it.
func (w *textWriter) fixScale() (err error) {
	polarities := map[string]float64{}
	for _, row := range w.labelled {
		polarities[row.label] = 0
	}
	if w.scale == nil {
		w.scale = &corpus.Scale{Order: w.options.Order}
		if w.options.Order == nil {
			if *w.scale, err = corpus.InferScale(slices.Collect(maps.Keys(polarities))); err != nil {
				return err
			}
		}
	}
	for _, row := range w.labelled {
		if polarities[row.label], err = w.scale.Polarity(row.label); err != nil {
			return fmt.Errorf("%s, line %d: %w", row.at.File, row.at.Line, err)
		}
	}
	w.im.report.Notes = append(w.im.report.Notes,
		"labels are read from -1 (negative) to 1 (positive): "+corpus.Readings(polarities)+"; "+w.options.Known.String())
	_, err = w.im.tx.ExecContext(w.im.ctx, "UPDATE corpora SET label_scale = ? WHERE id = ?", asJSON{w.scale}, w.corpusID)
	return err
}
