package study

import (
	"slices"
	"strconv"
	"strings"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/plugins/sdk"
)

// sight is all that a run must know of a document's words before a plugin asks for them.
// Sights are stored, so a change in their meaning needs a new name in run.sights.
type sight struct {
	digest           corpus.Digest // of the document's own part of the view
	filtered, titled bool
}

const reasonFiltered = "texts dropped by the plugin's title filter"

func filtered(title string, plan sdk.Plan) bool {
	return slices.ContainsFunc(plan.DropTitlesWith, func(word string) bool { return strings.Contains(title, word) })
}

func sightOf(d *corpus.Document, plan sdk.Plan) sight {
	view := wordsOf(d, plan.Fields)
	return sight{corpus.DigestOf(view.Title, view.Body, view.Source, "0"), filtered(d.Title, plan), d.Title != ""}
}

func (s sight) appendTo(fact []byte) []byte {
	flag := func(set bool) byte {
		if set {
			return 1
		}
		return 0
	}
	return append(append(fact, flag(s.filtered), flag(s.titled)), s.digest[:]...)
}

func readSight(fact string) (s sight) {
	if len(fact) > 2 {
		s.filtered, s.titled = fact[0] == 1, fact[1] == 1
		copy(s.digest[:], fact[2:])
	}
	return s
}

// text returns an undated text, without its view.
func (s sight) text(m corpus.Mention, fields []sdk.Field) text {
	t := text{Mention: m, digest: s.digest, arrival: market.Arrival{Day: undated, Counted: undated}}
	if label, revision := figuresOf(m, fields); label != 0 || revision != 0 {
		t.digest = corpus.DigestOf(string(s.digest[:]), strconv.FormatFloat(label, 'g', -1, 64), strconv.FormatFloat(revision, 'g', -1, 64))
	}
	return t
}

// show makes the text's view from its document, as the plugin may read it.
func (t *text) show(d *corpus.Document, fields []sdk.Field) {
	view := wordsOf(d, fields)
	view.Label, view.Revision = figuresOf(t.Mention, fields)
	t.view = &view
}

// newText returns an undated text of a mention that has its words.
func newText(m corpus.Mention, plan sdk.Plan) *text {
	t := sightOf(m.Document, plan).text(m, plan.Fields)
	t.show(m.Document, plan.Fields)
	return &t
}

func wordsOf(d *corpus.Document, fields []sdk.Field) (view sdk.Document) {
	for _, field := range fields {
		switch field {
		case sdk.Title:
			view.Title = d.Title
		case sdk.Body:
			view.Body = d.Body
		case sdk.Source:
			view.Source = d.Source
		}
	}
	return view
}

func figuresOf(m corpus.Mention, fields []sdk.Field) (label, revision float64) {
	for _, field := range fields {
		switch field {
		case sdk.Label:
			label = m.Label.Polarity
		case sdk.Revision:
			revision = *m.Report.Revision
		}
	}
	return label, revision
}
