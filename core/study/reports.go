package study

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/revision"
	"tidings/core/tally"
	"tidings/plugins/sdk"
)

// readsReports reports whether a run takes its texts for analyst reports.
func readsReports(plan sdk.Plan, spec Spec) bool {
	return plan.Reports || slices.Contains(plan.Fields, sdk.Revision) || spec.impliedTarget(plan.Target) == sdk.RevisionTarget
}

// prose recalls what the reports of a corpus say of their forecasts. It is nil unless the run reads reports.
func (r *run) prose(ctx context.Context, name string) (func(*corpus.Document) revision.Prose, error) {
	if !r.masks {
		return nil, nil
	}
	facts, err := r.corpora[name].Facts(ctx, "prose by "+revision.Version(), func(fact []byte, d *corpus.Document) []byte { return revision.ProseOf(d).AppendTo(fact) })
	return func(d *corpus.Document) revision.Prose { return revision.ReadProse(facts.Of(d.ID)) }, err
}

// readReports returns each report of a corpus once, with its revision.
func (r *run) readReports(name string, mentions []corpus.Mention, see func(*corpus.Document) sight, proseOf func(*corpus.Document) revision.Prose, leftOut *tally.Counts) ([]corpus.Mention, error) {
	r.report(sdk.Progress{Stage: "reading the forecasts in " + name})
	reports, err := revision.Resolve(mentions, proseOf, leftOut)
	if err != nil {
		return nil, fmt.Errorf("in %q, %w", name, err)
	}
	r.record.Revisions = revision.Count(reports) // a training corpus comes last, so its counts stay
	mentions = make([]corpus.Mention, 0, len(reports))
	for _, report := range reports {
		if report.Origin == revision.None && slices.Contains(r.plan.Fields, sdk.Revision) {
			leftOut.Add("reports without a revision", 1)
			continue
		}
		// The repeats are gone, so reports that still have the same words must not be taken for such.
		report.Content = corpus.DigestOf(string(report.Content[:]), report.Report.Broker, strconv.FormatInt(report.AvailableAt().Unix(), 10))
		mentions = append(mentions, report.Mention)
	}
	if len(mentions) == 0 {
		return nil, errNoRevisions(name)
	}
	if slices.Equal(r.plan.Fields, []sdk.Field{sdk.Title}) && !slices.ContainsFunc(mentions, func(m corpus.Mention) bool { return see(m.Document).titled }) {
		return nil, fmt.Errorf("%s reads titles alone, and the reports of %q have none; import them with --column title=HEADER", r.spec.Plugin, name)
	}
	return mentions, nil
}

func errNoRevisions(name string) error {
	return fmt.Errorf("no report of %q has a revision; import them with a revision column, with the columns broker, fiscal_year and forecast, "+
		"or with abstracts that state their forecasts. A plugin that trains can learn returns instead, with --target return", name)
}

// revisionCurriculum trains on each report's own revision, which is known with the report.
func (r *run) revisionCurriculum(name string, texts []*text) (curriculum, error) {
	if r.plan.Shape.Days > 0 {
		return curriculum{}, fmt.Errorf("a sample of %s holds a stock's texts of %d days, which have no one revision; "+
			"use --target return, or have it read texts singly if it can (see tidings plugins %[1]s)", r.spec.Plugin, r.plan.Shape.Days)
	}
	c := curriculum{classify: bySign, adjust: rankRevisions}
	for s := range each(makeSamples(texts, sdk.Shape{}, nil)) {
		if t := s.latest(); t.Report.Revision != nil {
			c.examples = append(c.examples, example{sample: s, target: *t.Report.Revision, since: s.day, known: t.arrival.Day})
		}
	}
	if len(c.examples) == 0 {
		return c, errNoRevisions(name)
	}
	r.record.LeftOut.Add("training reports without a revision", len(texts)-len(c.examples))
	return c, nil
}

// rankRevisions replaces each revision by the share of the first set's that lie between it and zero, with its sign.
// Ties count half, and so does the revision itself, so that only no change becomes 0.
func rankRevisions(_, _ market.Date, sets ...[]example) {
	sorted := make([]float64, len(sets[0]))
	for i, e := range sets[0] {
		sorted[i] = e.target
	}
	slices.Sort(sorted)
	midRank := func(v float64) float64 {
		return float64(sort.SearchFloat64s(sorted, v)+sort.SearchFloat64s(sorted, math.Nextafter(v, math.Inf(1)))) / 2
	}
	zero := midRank(0)
	for _, set := range sets {
		for i, e := range set {
			if e.target != 0 {
				set[i].target = (midRank(e.target) - zero + math.Copysign(0.5, e.target)) / float64(len(sorted)+1)
			}
		}
	}
}

// bySign makes a class of each direction that the training revisions take.
func bySign(train []example) ([]sdk.Class, func(float64) int) {
	isOf := func(class sdk.Class, target float64) bool { return class.Value*target > 0 || class.Value == target }
	classes := slices.DeleteFunc([]sdk.Class{{Name: "cut", Value: -1}, {Name: "kept"}, {Name: "raised", Value: 1}}, func(class sdk.Class) bool {
		return !slices.ContainsFunc(train, func(e example) bool { return isOf(class, e.target) })
	})
	return classes, func(target float64) int {
		return slices.IndexFunc(classes, func(class sdk.Class) bool { return isOf(class, target) })
	}
}

// pastedReport reads a user's text as a title and then, after a line break, an abstract. A single line stands for both.
// The note says what the model was not shown.
func pastedReport(content string, fields []sdk.Field) (document sdk.Document, note string) {
	title, abstract, divided := strings.Cut(strings.TrimSpace(content), "\n")
	if title, abstract = strings.TrimSpace(title), strings.TrimSpace(abstract); !divided {
		abstract = title
	}
	read := revision.Masked(corpus.Mention{Document: &corpus.Document{Text: corpus.Text{Title: title, Body: abstract}}})
	if document = (sdk.Document{Title: read.Title, Body: read.Body}); !divided {
		document.Body = document.Title
	}
	if document.Title != title || document.Body != abstract {
		note = " The forecast sentences are left out, as they were in training."
	}
	if !slices.Contains(fields, sdk.Body) {
		document.Body = ""
	}
	return document, note
}
