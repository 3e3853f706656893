package study

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/revision"
	"tidings/core/store"
	"tidings/plugins/sdk"
)

// A run leaves its corpora's titles and bodies in the workspace. It goes by stored facts about
// them, and loads the words only of the texts that it must send to the plugin.

// shown returns a document as the plugin may read it.
func (m *model) shown(d *corpus.Document) *corpus.Document {
	if m.masks {
		return revision.Masked(corpus.Mention{Document: d}).Document
	}
	return d
}

func (m *model) readsWords() bool {
	return slices.Contains(m.plan.Fields, sdk.Title) || slices.Contains(m.plan.Fields, sdk.Body)
}

// shownFacts returns a fact about each document of a corpus, as the plugin may read it.
func (r *run) shownFacts(ctx context.Context, name, fact string, derive func([]byte, *corpus.Document) []byte) (store.Facts, error) {
	if r.masks {
		fact += " masked by " + revision.Version()
	}
	return r.corpora[name].Facts(ctx, fact, func(fact []byte, d *corpus.Document) []byte { return derive(fact, r.shown(d)) })
}

func (r *run) sights(ctx context.Context, name string) (func(*corpus.Document) sight, error) {
	facts, err := r.shownFacts(ctx, name, fmt.Sprintf("sight of %q without %q", r.plan.Fields, r.plan.DropTitlesWith),
		func(fact []byte, d *corpus.Document) []byte { return sightOf(d, r.plan).appendTo(fact) })
	return func(d *corpus.Document) sight { return readSight(facts.Of(d.ID)) }, err
}

// heldWords lists the texts whose words were loaded and will be needed again. Its lock guards every text's view.
type heldWords struct {
	sync.Mutex
	texts []*text
}

// views returns what the plugin is sent of some texts. With hold, those that it has to load stay until letGo.
func (m *model) views(ctx context.Context, texts []*text, hold bool) ([]sdk.Document, error) {
	m.words.Lock()
	defer m.words.Unlock()
	var wanted []*text
	var ids []int64
	for _, t := range texts {
		if t.view == nil && m.readsWords() {
			wanted, ids = append(wanted, t), append(ids, t.ID)
		} else if t.view == nil {
			t.show(t.Document, m.plan.Fields)
		}
	}
	err := m.Workspace.EachText(ctx, ids, func(i int, title, body string) {
		d := *wanted[i].Document
		if d.Title = title; slices.Contains(m.plan.Fields, sdk.Body) {
			d.Body = body
		}
		wanted[i].show(m.shown(&d), m.plan.Fields)
	})
	if err != nil {
		return nil, err
	}
	views := make([]sdk.Document, len(texts))
	for i, t := range texts {
		views[i] = *t.view
	}
	if hold {
		m.words.texts = append(m.words.texts, wanted...)
		return views, nil
	}
	for _, t := range wanted {
		t.view = nil
	}
	return views, nil
}

// letGo frees the words of the texts that arrived before a day.
func (h *heldWords) letGo(day market.Date) {
	h.Lock()
	defer h.Unlock()
	h.texts = slices.DeleteFunc(h.texts, func(t *text) bool {
		if t.arrival.Day < day {
			t.view = nil
		}
		return t.view == nil
	})
}
