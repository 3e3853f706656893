package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"tidings/core/market"
	"tidings/core/tally"
	"tidings/plugins/sdk"
)

// curriculum is what a walk forward trains on, and when.
type curriculum struct {
	examples []example
	classify classifier
	periods  []period
	// adjust, if set, completes the targets of one fold with what it learns from the days from <= day < to.
	adjust   func(from, to market.Date, sets ...[]example)
	timeless timeless
}

// walkForward fits a model for each period and scores that period's samples with it.
func (r *run) walkForward(ctx context.Context, texts []*text) (err error) {
	r.report(sdk.Progress{Stage: "finding the targets"})
	if r.course, err = r.curriculum(ctx, texts, r.samples); err != nil {
		return err
	}
	c, samples := r.course, r.samples
	first, last := samples[0].day, samples[len(samples)-1].day
	if len(c.periods) == 0 || last < c.periods[0].cutoff {
		return fmt.Errorf("too little history for one fold: %d training months from %s leave nothing to test, since the texts with prices run from %s to %s; "+
			"lower --train-months or import more history", r.spec.TrainMonths, r.spec.Start, first, last)
	}
	leftOut := &r.record.LeftOut
	leftOut.Add("samples before the first test day", len(between(samples, undated, c.periods[0].cutoff)))
	var whyNot error
	r.folds = len(c.periods)
	err = r.inLanes(ctx, r.lanes(texts), func(ctx context.Context, lane *run) func() error {
		p := c.periods[lane.fold-1]
		inPeriod := between(samples, p.cutoff, p.end)
		test, fold := c.timeless.without(inPeriod), p.fold(lane.fold, lane.lastDay())
		fold.Test = len(test)
		scores, bySeed, err := lane.runFold(ctx, p, test, &fold)
		return func() error {
			leftOut.Add("texts that are also in the undated training corpus", len(inPeriod)-len(test))
			if errors.Is(err, sdk.ErrUnfit) {
				fold.Skipped, whyNot = err.Error(), err
				leftOut.Add("samples in folds with too little to train on", len(test))
			} else if err != nil {
				return fmt.Errorf("fold %d of %d: %w", r.fold, r.folds, err)
			}
			r.keepSeeds(scores, bySeed)
			r.collect(test, scores)
			r.record.addFold(fold)
			return nil
		}
	})
	if err != nil {
		return err
	}
	if whyNot != nil && !slices.ContainsFunc(r.record.Schedule, func(f Fold) bool { return f.Skipped == "" }) {
		remedy := "Raise --train-months or import more history"
		if r.spec.Target == string(sdk.LabelTarget) {
			remedy += "; or check that enough texts have labels, and that these differ; or learn returns with --target"
		} else if r.spec.Target == string(sdk.RevisionTarget) {
			remedy += fmt.Sprintf("; the reports' revisions are: %s", r.record.Revisions)
		}
		return fmt.Errorf("no fold can be trained; the last has %w. %s", whyNot, remedy)
	}
	return nil
}

func (r *run) lastDay() market.Date { return r.prices.Dates[len(r.prices.Dates)-1] }

func (r *run) runFold(ctx context.Context, p period, test []sample, fold *Fold) (means []float64, bySeed [][]float64, err error) {
	if len(test) == 0 {
		fold.Skipped = "no text to score"
		return nil, nil, nil
	}
	if err := r.train(ctx, p, fold); err != nil {
		return nil, nil, err
	}
	return r.meanScores(ctx, fold.Fits(), test)
}

// train fits a model for each seed on a period's past, and notes them in fold.
func (r *run) train(ctx context.Context, p period, fold *Fold) error {
	if r.spec.TrainTexts != "" { // it may end long before the scored corpus does, so all of its past stays in use
		p.trainFrom = undated
	}
	r.words.letGo(p.trainFrom)
	train, validation := purgedSplit(r.course.examples, p, &fold.LeftOut)
	if r.course.adjust != nil && len(validation) > 0 {
		r.course.adjust(p.trainFrom, validation[0].day, train, validation)
	}
	locks, err := r.Workspace.Locks(ctx)
	if err != nil {
		return err
	}
	r.locked = locks.Closed() != nil && p.cutoff > locks.Closed().From
	var keys []string
	choice, leftOut, allReused := r.spec.Model, &fold.LeftOut, true
	for _, seed := range r.spec.seeds() {
		r.seed, choice.Seed = seed, seed
		set, err := newTrainingSet(train, validation, r.course.classify, choice, leftOut)
		if err != nil {
			return err
		}
		key, fit, reused, err := r.fit(ctx, set)
		if err != nil {
			return err
		}
		fold.Train, fold.Validation, fold.Seconds = len(set.train), len(set.validation), fold.Seconds+fit.Seconds
		fold.TrainFrom, fold.TrainTo = firstAndLastDay(train)
		fold.ValidationFrom, fold.ValidationTo = firstAndLastDay(validation)
		for _, finding := range fit.Findings {
			fold.Warning = cmp.Or(fold.Warning, finding.Warning)
		}
		keys, allReused, leftOut = append(keys, key), allReused && reused, new(tally.Counts) // the first seed's counts stand for all
	}
	if fold.Warning == "" && fold.Train < fewTrain {
		fold.Warning = fmt.Sprintf("It trained on only %d samples.", fold.Train)
	}
	fold.Fit, fold.MoreFits, fold.Reused = keys[0], keys[1:], allReused
	return nil
}

// curriculum settles the training corpus, the target and the start. Each is
// decided by the earliest data, so that later data cannot change it.
func (r *run) curriculum(ctx context.Context, texts []*text, samples []sample) (c curriculum, err error) {
	name, borrowed := r.spec.Texts, r.spec.TrainTexts != ""
	var borrowedOut tally.Counts
	if borrowed {
		name = r.spec.TrainTexts
		if texts, err = r.admit(ctx, name, &borrowedOut); err != nil {
			return c, err
		}
		if len(texts) == 0 {
			return c, fmt.Errorf("the plugin's filters leave no text of %q; relax its parameters", name)
		}
	} else {
		texts = texts[slices.IndexFunc(texts, func(t *text) bool { return t.arrival.Day != undated }):] // its samples have days
	}
	earliest := texts[0].arrival.Day
	if r.spec.Target == "" {
		r.spec.Target = string(r.chooseTarget(texts))
	}
	if err := r.spec.checkTarget(); err != nil {
		return c, err
	}
	r.spec = r.spec.withTargetOptions(r.plan.Target)
	if r.spec.Target != string(sdk.LabelTarget) && r.spec.Target != string(sdk.RevisionTarget) {
		if earliest = max(earliest, r.prices.Dates[0]); borrowed {
			if samples, err = r.tradableSamples(name, texts, &borrowedOut); err != nil {
				return c, err
			}
		}
	}
	switch sdk.TargetKind(r.spec.Target) {
	case sdk.LabelTarget:
		c, err = r.labelCurriculum(name, texts)
	case sdk.RevisionTarget:
		c, err = r.revisionCurriculum(name, texts)
	case sdk.PublicationTarget:
		c, err = r.publicationCurriculum(ctx, samples)
	default:
		c = curriculum{examples: returnExamples(samples, r.execution, r.spec.Horizon, &r.record.LeftOut), classify: byCuts(r.plan.Target.Cuts)}
	}
	if err != nil {
		return c, err
	}
	if c.timeless, err = r.readTimeless(ctx, name, c.examples); err != nil {
		return c, err
	}
	for _, count := range borrowedOut {
		r.record.LeftOut.Add("training "+count.Reason, count.Count)
	}
	if earliest == undated { // the whole training set is there from the first day
		earliest = r.prices.Dates[0].MonthStart().AddMonths(-r.spec.TrainMonths)
	}
	if r.spec.Start == "" {
		r.spec.Start = earliest.MonthStart().String()
	}
	start, err := market.ParseDate(r.spec.Start)
	c.periods = schedule(start, r.spec.TrainMonths, r.spec.TestMonths, r.lastDay())
	return c, err
}

// chooseTarget takes the labels if the first training window has any.
func (r *run) chooseTarget(texts []*text) sdk.TargetKind {
	from := texts[0].arrival.Day
	if start, err := market.ParseDate(r.spec.Start); err == nil {
		from = max(from, start)
	}
	end := undated + 1
	if from != undated {
		end = from.MonthStart().AddMonths(r.spec.TrainMonths)
	}
	if r.plan.Shape.Days == 0 && slices.ContainsFunc(texts, func(t *text) bool { return t.Label != nil && t.arrival.Day < end }) {
		return sdk.LabelTarget
	}
	if r.plan.Target.Kind == sdk.LabelOrPublication {
		return sdk.PublicationTarget
	}
	return sdk.ReturnTarget
}

func (r *run) labelCurriculum(name string, texts []*text) (curriculum, error) {
	if r.plan.Shape.Days > 0 {
		return curriculum{}, fmt.Errorf("with these parameters a sample of %s holds several documents, which have no one label; use --target return", r.spec.Plugin)
	}
	c := curriculum{classify: byLabel}
	c.examples = labelExamples(makeSamples(texts, sdk.Shape{}, nil), r.prices.Market, &r.record.LeftOut)
	if len(c.examples) == 0 {
		return c, errNoLabels(name)
	}
	r.record.Labels = describeLabels(texts)
	return c, nil
}
