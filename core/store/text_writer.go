package store

import (
	"fmt"
	"iter"
	"slices"
	"strings"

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

// textWriter adds documents to a corpus as they come, and at the end their mentions and labels.
type textWriter struct {
	published period
	im        *Import
	options   LabelOptions
	corpusID  int64
	scale     *corpus.Scale
	documents *documentWriter
	// given starts its labels with the empty one.
	given       givenTexts
	labelPlaces map[string]int32
	origins
	lines      []fileLine // by row
	securities []int32    // of the row in hand
	mentions   mentionSet
}

// givenTexts is the rows of an import of texts. Each is a document, the day from which it
// counts, a place in Labels, a number of securities and those securities.
type givenTexts struct {
	Rows   []int32
	Labels []string
}

type textRow struct {
	number, document, label int32
	day                     market.Date
	securities              []int32
}

func (g *givenTexts) rows() iter.Seq[textRow] {
	return func(yield func(textRow) bool) {
		for rest, number := g.Rows, int32(0); len(rest) > 0; rest, number = rest[4+rest[3]:], number+1 {
			if !yield(textRow{number: number, document: rest[0], day: market.Date(rest[1]), label: rest[2], securities: rest[4 : 4+rest[3]]}) {
				return
			}
		}
	}
}

// Texts returns the writer of the corpus that the import names.
func (im *Import) Texts(options LabelOptions) (Writer[corpus.Text], error) {
	return im.newTextWriter(options)
}

func (im *Import) newTextWriter(options LabelOptions) (*textWriter, error) {
	im.terms.Labels = options
	w := &textWriter{im: im, options: options, given: givenTexts{Labels: []string{""}}, labelPlaces: map[string]int32{"": 0}}
	err := im.tx.QueryRowContext(im.ctx, `INSERT INTO corpora (name) VALUES (?)
		ON CONFLICT DO UPDATE SET name = name RETURNING id, label_scale`, im.options.Name).Scan(&w.corpusID, asJSON{&w.scale})
	if err != nil {
		return nil, err
	}
	if options.Order != nil && w.scale != nil && !slices.Equal(options.Order, w.scale.Order) {
		return nil, fmt.Errorf("the labels of %q already have a scale (%s); import under another --name to change it", im.options.Name, w.scale)
	}
	w.documents, err = im.newDocumentWriter(w.corpusID)
	return w, err
}

func (w *textWriter) Add(at Origin, text corpus.Text) error {
	if size := len(text.Title) + len(text.Body) + len(text.Source); size > MaxTextBytes {
		w.im.reject(at, "", fmt.Sprintf("the text has %d bytes, over the limit of %d; split it", size, MaxTextBytes))
		return nil
	}
	document, err := w.documents.add(&text)
	if err != nil {
		return err
	}
	if !text.Published.IsZero() {
		w.published.add(text.Published)
	}
	w.securities = append(w.securities[:0], make([]int32, max(len(text.Tickers), 1))...)
	for i, ticker := range text.Tickers {
		if w.securities[i], err = w.im.security(securityKey{ticker: ticker}); err != nil {
			return err
		}
	}
	day := market.Always
	if at := text.AvailableAt(); !at.IsZero() {
		day, w.im.terms.UsesMarket = market.Clock{Market: w.im.Market}.Arrive(at).Day, true
	}
	w.addRow(at, document, day, text.Label, w.securities)
	return nil
}

// addRow takes a stored document, which counts from a day on.
func (w *textWriter) addRow(at Origin, document int32, day market.Date, label string, securities []int32) {
	place, known := w.labelPlaces[label]
	if !known {
		place, label = int32(len(w.given.Labels)), strings.Clone(label) // or it would hold on to a block of the file
		w.labelPlaces[label], w.given.Labels = place, append(w.given.Labels, label)
	}
	w.given.Rows = append(append(doubling(w.given.Rows, 4+len(securities)), document, int32(day), place, int32(len(securities))), securities...)
	w.lines = append(doubling(w.lines, 1), w.note(at))
}

// doubling makes room for more items. append grows a long slice by a quarter, and so copies it five times over.
func doubling[T any](list []T, more int) []T {
	if len(list)+more > cap(list) {
		return slices.Grow(list, len(list)+more)
	}
	return list
}

// Finish stores the mentions, and the labels that are new or changed.
func (w *textWriter) Finish() error {
	if from, to := w.published.dates(w.im.Market.Zone()); from != "" {
		w.im.report.From, w.im.report.To = from, to
	}
	if err := w.documents.finish(); err != nil {
		return err
	}
	if err := w.im.journal(w.given); err != nil {
		return err
	}
	if err := w.gatherMentions(); err != nil {
		return err
	}
	isStray := w.strayLabels()
	if err := w.fixScale(isStray); err != nil {
		return err
	}
	w.findDisputes(isStray)
	for row := range w.given.rows() {
		w.settle(row, isStray[row.label])
	}
	return w.insertMentions()
}

// strayLabels marks, by place, the damaged cells of a column that is mostly numbers.
func (w *textWriter) strayLabels() []bool {
	isStray := make([]bool, len(w.given.Labels))
	if w.options.Order != nil || w.scale != nil && w.scale.Order != nil {
		return isStray
	}
	for place, label := range w.given.Labels {
		isStray[place] = label != "" && !corpus.IsNumber(label)
	}
	lead := 0 // of the numbers
	for row := range w.given.rows() {
		if isStray[row.label] {
			lead--
		} else if row.label != 0 {
			lead++
		}
	}
	if lead <= 0 {
		clear(isStray)
	}
	return isStray
}

// fixScale gives a corpus its scale if it has none, and checks every label against it.
func (w *textWriter) fixScale(isStray []bool) (err error) {
	if len(w.given.Labels) == 1 {
		return nil
	}
	if w.scale == nil {
		w.scale = &corpus.Scale{Order: w.options.Order}
		if w.options.Order == nil {
			if *w.scale, err = corpus.InferScale(w.given.Labels[1:]); err != nil {
				return err
			}
		}
	}
	polarities, unseen := map[string]float64{}, int32(1) // places rise in the order of first use
	for row := range w.given.rows() {
		if row.label != unseen {
			continue
		}
		if unseen++; isStray[row.label] {
			continue
		}
		label := w.given.Labels[row.label]
		if polarities[label], err = w.scale.Polarity(label); err != nil {
			at := w.origin(w.lines[row.number])
			return fmt.Errorf("%s, line %d: %w", at.File, at.Line, err)
		}
	}
	w.im.report.Notes = append(w.im.report.Notes,
		"labels are read from -1 (negative) to 1 (positive): "+corpus.Readings(polarities)+"; "+w.options.Known.String())
	_, err = w.im.tx.ExecContext(w.im.ctx, "UPDATE corpora SET label_scale = ?, scale_import = coalesce(scale_import, ?) WHERE id = ?", asJSON{w.scale}, w.im.id, w.corpusID)
	return err
}

// findDisputes marks the mentions to which two rows give different labels.
func (w *textWriter) findDisputes(isStray []bool) {
	for row := range w.given.rows() {
		if row.label == 0 || isStray[row.label] {
			continue
		}
		for _, security := range row.securities {
			m := w.mentions.find(mentionKey{row.document, security})
			m.isDisputed, m.label = m.isDisputed || m.label != 0 && m.label != row.label, row.label
		}
	}
}

// settle counts or rejects a row, and marks what it adds or changes. A rejected label leaves its mentions.
func (w *textWriter) settle(row textRow, isStray bool) {
	isNew, isDisputed, relabels := false, false, false
	for _, security := range row.securities {
		m := w.mentions.find(mentionKey{row.document, security})
		if isDisputed = isDisputed || m.isDisputed; !m.isStored && !m.isNew {
			m.isNew, isNew = true, true
		}
	}
	switch label := w.given.Labels[row.label]; {
	case label == "":
		w.im.count(isNew)
	case isStray:
		w.im.reject(w.origin(w.lines[row.number]), "label", fmt.Sprintf("%.60q is not a number as the other labels are, so the label is not used", label))
	case isDisputed:
		w.im.reject(w.origin(w.lines[row.number]), "label", "another row gives the same text a different label, so neither label is used")
	default:
		for _, security := range row.securities {
			if m := w.mentions.find(mentionKey{row.document, security}); m.changed == 0 && w.supersedes(label, m.before) {
				m.changed, relabels = row.label, true
			}
		}
		w.im.count(isNew || relabels)
	}
	if isNew || relabels {
		w.im.changed(row.day)
	}
}

// supersedes reports whether a label says something new. Silence on when it
// was known does not withdraw an earlier statement.
func (w *textWriter) supersedes(label string, before *corpus.Label) bool {
	return before == nil || label != before.Text || w.options.Known.Stated && w.options.Known != before.Known
}
