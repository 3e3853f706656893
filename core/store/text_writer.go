package store

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"tidings/core/corpus"
	"tidings/core/market"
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
	published period
	im        *Import
	options   LabelOptions
	corpusID  int64
	scale     *corpus.Scale
	documents *documentWriter
	// stored has every mention so far, with its label from before this import.
	stored map[mentionKey]*corpus.Label
	// touched lists the mentions that are new or get a new label.
	touched []mentionKey
	// labelled holds the rows that carry a label until the scale is known.
	labelled []labelledRow
	labels   map[string]*corpus.Label
	// given and labelPlaces make the journal.
	given       givenTexts
	labelPlaces map[string]int32
}

type labelledRow struct {
	at       Origin
	label    *corpus.Label
	mentions []mentionKey
	day      market.Date
	isNew    bool
}

// Texts returns the writer of the corpus that the import names.
func (im *Import) Texts(options LabelOptions) (Writer[corpus.Text], error) {
	return im.newTextWriter(options)
}

func (im *Import) newTextWriter(options LabelOptions) (*textWriter, error) {
	im.terms.Labels = options
	w := &textWriter{im: im, options: options, labels: map[string]*corpus.Label{}, labelPlaces: map[string]int32{}}
	err := im.tx.QueryRowContext(im.ctx, `INSERT INTO corpora (name) VALUES (?)
		ON CONFLICT DO UPDATE SET name = name RETURNING id, label_scale`, im.options.Name).Scan(&w.corpusID, asJSON{&w.scale})
	if err != nil {
		return nil, err
	}
	if options.Order != nil && w.scale != nil && !slices.Equal(options.Order, w.scale.Order) {
		return nil, fmt.Errorf("the labels of %q already have a scale (%s); import under another --name to change it", im.options.Name, w.scale)
	}
	if w.documents, err = im.newDocumentWriter(w.corpusID); err != nil {
		return nil, err
	}
	log, err := readMentions(im.ctx, im.tx, w.corpusID, *cmp.Or(w.scale, &corpus.Scale{}))
	w.stored = log.labels
	return w, err
}

func (w *textWriter) Add(at Origin, text corpus.Text) error {
	if size := len(text.Title) + len(text.Body) + len(text.Source); size > MaxTextBytes {
		w.im.reject(at, "", fmt.Sprintf("the text has %d bytes, over the limit of %d; split it", size, MaxTextBytes))
		return nil
	}
	document, err := w.documents.add(text)
	if err != nil {
		return err
	}
	if !text.Published.IsZero() {
		w.published.add(text.Published)
	}
	securities := make([]int32, max(len(text.Tickers), 1))
	for i, ticker := range text.Tickers {
		if securities[i], err = w.im.security(securityKey{ticker: ticker}); err != nil {
			return err
		}
	}
	day := market.Always
	if at := text.AvailableAt(); !at.IsZero() {
		day, w.im.terms.UsesMarket = market.Clock{Market: w.im.Market}.Arrive(at).Day, true
	}
	w.addRow(at, document, day, text.Label, securities)
	return nil
}

// addRow takes a stored document, which counts from a day on.
func (w *textWriter) addRow(at Origin, document int32, day market.Date, label string, securities []int32) {
	w.keep(document, day, label, securities)
	row := labelledRow{at: at, day: day}
	for _, security := range securities {
		key := mentionKey{document, security}
		row.mentions = append(row.mentions, key)
		if _, exists := w.stored[key]; !exists {
			w.stored[key], w.touched, row.isNew = nil, append(w.touched, key), true
			w.im.changed(day)
		}
	}
	if label == "" {
		w.im.count(row.isNew)
		return
	}
	if row.label = w.labels[label]; row.label == nil {
		row.label = &corpus.Label{Text: label, Known: w.options.Known}
		w.labels[label] = row.label
	}
	w.labelled = append(w.labelled, row)
}

// Finish stores the mentions, and the labels that are new or changed.
func (w *textWriter) Finish() error {
	if from, to := w.published.dates(w.im.Market.Zone()); from != "" {
		w.im.report.From, w.im.report.To = from, to
	}
	if err := cmp.Or(w.documents.finish(), w.im.journal(w.given)); err != nil {
		return err
	}
	if w.rejectStrayLabels(); len(w.labelled) > 0 {
		if err := w.fixScale(); err != nil {
			return err
		}
	}
	changed := w.changedLabels()
	slices.SortFunc(w.touched, func(a, b mentionKey) int {
		return cmp.Or(cmp.Compare(a.document, b.document), cmp.Compare(a.security, b.security))
	})
	return w.im.insertMentions(w.corpusID, slices.Compact(w.touched), changed, w.options.Known)
}

// rejectStrayLabels drops the damaged cells of a column that is mostly numbers.
func (w *textWriter) rejectStrayLabels() {
	numbers := 0
	for _, row := range w.labelled {
		if corpus.IsNumber(row.label.Text) {
			numbers++
		}
	}
	if w.options.Order != nil || w.scale != nil && w.scale.Order != nil || 2*numbers <= len(w.labelled) {
		return
	}
	w.labelled = slices.DeleteFunc(w.labelled, func(row labelledRow) bool {
		isStray := !corpus.IsNumber(row.label.Text)
		if isStray {
			w.im.reject(row.at, "label", fmt.Sprintf("%.60q is not a number as the other labels are, so the label is not used", row.label.Text))
		}
		return isStray
	})
}

// changedLabels counts the labelled rows, and returns the labels that differ from those stored.
func (w *textWriter) changedLabels() map[mentionKey]*corpus.Label {
	given, disputed := make(map[mentionKey]*corpus.Label, len(w.labelled)), map[mentionKey]bool{}
	for _, row := range w.labelled {
		for _, key := range row.mentions {
			if other := given[key]; other != nil && other != row.label {
				disputed[key] = true
			}
			given[key] = row.label
		}
	}
	changed := make(map[mentionKey]*corpus.Label, len(given))
	for _, row := range w.labelled {
		if slices.ContainsFunc(row.mentions, func(key mentionKey) bool { return disputed[key] }) {
			w.im.reject(row.at, "label", "another row gives the same text a different label, so neither label is used")
			continue
		}
		relabels := false
		for _, key := range row.mentions {
			if changed[key] == nil && supersedes(row.label, w.stored[key]) {
				changed[key], relabels = row.label, true
				w.touched = append(w.touched, key)
				w.im.changed(row.day)
			}
		}
		w.im.count(row.isNew || relabels)
	}
	return changed
}

// supersedes reports whether a label says something new. Silence on when it
// was known does not withdraw an earlier statement.
func supersedes(label, before *corpus.Label) bool {
	return before == nil || label.Text != before.Text || label.Known.Stated && label.Known != before.Known
}

// fixScale gives a corpus its scale if it has none, and checks every label against it.
func (w *textWriter) fixScale() (err error) {
	if w.scale == nil {
		w.scale = &corpus.Scale{Order: w.options.Order}
		if w.options.Order == nil {
			if *w.scale, err = corpus.InferScale(slices.Collect(maps.Keys(w.labels))); err != nil {
				return err
			}
		}
	}
	polarities := map[string]float64{}
	for _, row := range w.labelled {
		if _, checked := polarities[row.label.Text]; checked {
			continue
		}
		if polarities[row.label.Text], err = w.scale.Polarity(row.label.Text); err != nil {
			return fmt.Errorf("%s, line %d: %w", row.at.File, row.at.Line, err)
		}
	}
	w.im.report.Notes = append(w.im.report.Notes,
		"labels are read from -1 (negative) to 1 (positive): "+corpus.Readings(polarities)+"; "+w.options.Known.String())
	_, err = w.im.tx.ExecContext(w.im.ctx, "UPDATE corpora SET label_scale = ?, scale_import = coalesce(scale_import, ?) WHERE id = ?", asJSON{w.scale}, w.im.id, w.corpusID)
	return err
}
