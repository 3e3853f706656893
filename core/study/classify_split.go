package study

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/notice"
	"tidings/core/revision"
	"tidings/core/store"
	"tidings/core/tally"
	"tidings/plugins/sdk"
)

// The sides of a split, as a store.Prediction numbers them.
const (
	trainSide int8 = iota
	validationSide
	testSide
	sides = 3
)

func sideName(side int8) string { return [sides]string{"train", "validation", "test"}[side] }

// distinctText stands for every copy of a text in a corpus. Its Label is the imported one.
type distinctText struct {
	corpus.Mention
	correction *store.Correction
	day        market.Date
	shown      example // set by split.show
	wording
}

func (t *distinctText) when() market.Date { return t.day }

func contentOf(title, body string) string { return sdk.Document{Title: title, Body: body}.Text() }

// distinctTexts loads a corpus in time order. Of the copies of a text, the earliest with a label stays, or else the earliest.
func distinctTexts(ctx context.Context, workspace *store.Workspace, name string, corrections corrections, m market.Market, leftOut *tally.Counts) ([]*distinctText, error) {
	mentions, err := workspace.Mentions(ctx, name)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(mentions, func(m corpus.Mention) bool { return m.Label != nil }) {
		return nil, errNoLabels(name)
	}
	wordings := make([]wording, len(mentions))
	market.EachRow(0, len(mentions), func(_ *struct{}, i int) { wordings[i] = wordingOf(mentions[i].Title, mentions[i].Body) })
	kept := make(map[corpus.Digest]*distinctText, len(mentions))
	var texts []*distinctText
	for i, mention := range mentions {
		t := &distinctText{Mention: mention, day: undated, wording: wordings[i]}
		if available := t.AvailableAt(); !available.IsZero() {
			t.day = market.DateOf(available.In(m.Zone()))
		}
		if earlier := kept[t.whole]; earlier == nil || earlier.Label == nil && t.Label != nil {
			t.correction, kept[t.whole], texts = corrections[t.whole], t, append(texts, t)
		}
	}
	leftOut.Add("texts that repeat another", len(mentions)-len(kept))
	return slices.DeleteFunc(texts, func(t *distinctText) bool { return kept[t.whole] != t }), nil
}

// unlockedTexts is distinctTexts without those of a locked period.
func unlockedTexts(ctx context.Context, workspace *store.Workspace, name string, corrections corrections, m market.Market, leftOut *tally.Counts) ([]*distinctText, error) {
	texts, textsErr := distinctTexts(ctx, workspace, name, corrections, m, leftOut)
	locks, err := workspace.Locks(ctx)
	if err = cmp.Or(textsErr, err); err != nil || locks.Closed() == nil {
		return texts, err
	}
	from, all := locks.Closed().From, len(texts)
	texts = slices.DeleteFunc(texts, func(t *distinctText) bool { return t.day >= from })
	if leftOut.Add("texts in the locked period", all-len(texts)); len(texts) == 0 {
		return nil, fmt.Errorf("every text of %q is in the period from %s, which is locked", name, from)
	}
	return texts, nil
}

// split is the texts on each side. It depends on the imported texts and labels alone, so that
// every plugin, seed and round of corrections meets the same test.
type split [sides][]*distinctText

// newSplit reads the corpora of a completed spec, and settles its order.
func newSplit(ctx context.Context, workspace *store.Workspace, spec *ClassifySpec, corrections corrections, m market.Market, leftOut *tally.Counts) (s split, err error) {
	shares, err := spec.shares()
	if err != nil {
		return s, err
	}
	defer notice.Meanwhile(ctx, "splitting the texts")()
	texts, err := unlockedTexts(ctx, workspace, spec.Texts, corrections, m, leftOut)
	if err != nil {
		return s, err
	}
	switch dated := texts[len(texts)-1].day != undated; {
	case spec.Order == ByTime && !dated:
		return s, fmt.Errorf("the texts of %q have no times; pass --order shuffled, or import them with a time column", spec.Texts)
	case spec.Order == Shuffled || !dated:
		spec.Order, s = Shuffled, shuffledSplit(texts, shares)
	default:
		spec.Order, s = ByTime, divide(texts, shares)
	}
	seen := newSeenTexts()
	seen.add(s[trainSide])
	s[validationSide] = seen.without(s[validationSide], "validation texts that share their wording with training", leftOut)
	seen.add(s[validationSide])
	if spec.TestTexts == "" {
		s[testSide] = seen.without(s[testSide], "test texts that share their wording with training or validation", leftOut)
		return s, nil
	}
	leftOut.Add("texts in the training corpus's own test part", len(s[testSide]))
	seen.add(texts)
	others, err := unlockedTexts(ctx, workspace, spec.TestTexts, nil, m, leftOut)
	s[testSide] = seen.without(others, "test texts that are also in the training corpus", leftOut)
	return s, err
}

// shuffledSplit orders the texts by a hash of their wording. Those without a label go to the training side, where a label would be of use.
func shuffledSplit(texts []*distinctText, shares [sides]float64) split {
	texts = slices.SortedFunc(slices.Values(texts), func(a, b *distinctText) int { return a.whole.Compare(b.whole) })
	var labelled, unlabelled []*distinctText
	for _, t := range texts {
		if t.day = undated; t.Label != nil {
			labelled = append(labelled, t)
		} else {
			unlabelled = append(unlabelled, t)
		}
	}
	s := divide(labelled, shares)
	s[trainSide] = slices.Concat(s[trainSide], unlabelled)
	return s
}

// divide cuts the texts so that each side has its share of the labelled ones, and no day is divided.
func divide(texts []*distinctText, shares [sides]float64) split {
	var labelled []int
	for i, t := range texts {
		if t.Label != nil {
			labelled = append(labelled, i)
		}
	}
	cut := func(share float64) int {
		rank := int(math.Round(share * float64(len(labelled))))
		if rank >= len(labelled) {
			return len(texts)
		}
		return dayBoundary(texts, labelled[rank])
	}
	first, second := cut(shares[trainSide]), cut(shares[trainSide]+shares[validationSide])
	return split{texts[:first], texts[first:second], texts[second:]}
}

// mask takes the forecast sentences out of every text, as a run of a report plugin does.
func (s split) mask() {
	texts := slices.Concat(s[:]...)
	market.EachRow(0, len(texts), func(_ *struct{}, i int) { texts[i].Mention = revision.Masked(texts[i].Mention) })
}

// show gives each text the form in which a plugin reads it. It drops those that the plugin filters out, and those
// that it cannot tell from a text of an earlier side, as when it reads only titles.
func (s *split) show(plan sdk.Plan, leftOut *tally.Counts) {
	if plan.Reports {
		s.mask()
	}
	firstSide := map[corpus.Digest]int{}
	for side := range s {
		s[side] = slices.DeleteFunc(slices.Clone(s[side]), func(t *distinctText) bool {
			if filtered(t.Title, plan) {
				leftOut.Add(reasonFiltered, 1)
				return true
			}
			t.shown = t.example(plan.Fields)
			if first, seen := firstSide[t.shown.key]; seen && first < side {
				leftOut.Add("held-out texts that the plugin cannot tell from an earlier one", 1)
				return true
			}
			firstSide[t.shown.key] = side
			return false
		})
	}
}

// example has the user's label for its target, or else the imported one, or else NaN.
func (t *distinctText) example(fields []sdk.Field) example {
	mention := t.Mention
	if t.isChanged() {
		mention.Label = &corpus.Label{Text: t.correction.Label, Polarity: t.correction.Polarity}
	}
	shown := newText(mention, sdk.Plan{Fields: fields})
	shown.arrival.Counted = t.day
	e := example{sample: &makeSamples([]*text{shown}, sdk.Shape{}, nil)[0], target: math.NaN()}
	if mention.Label != nil {
		e.target = mention.Label.Polarity
	}
	return e
}

// isChanged reports whether the user's label says something that the imported one does not.
func (t *distinctText) isChanged() bool {
	return t.correction != nil && (t.Label == nil || t.Label.Polarity != t.correction.Polarity)
}

// importedClass returns the class of the imported label, or -1.
func (t *distinctText) importedClass(classes []sdk.Class) int {
	if t.Label == nil {
		return -1
	}
	return classAt(classes, t.Label.Polarity)
}

func classAt(classes []sdk.Class, polarity float64) int {
	return slices.IndexFunc(classes, func(c sdk.Class) bool { return c.Value == polarity })
}
