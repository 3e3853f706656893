package study

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"math"
	"slices"
	"sync"
	"time"

	"tidings/core/corpus"
	"tidings/core/factor"
	"tidings/core/market"
	"tidings/core/revision"
	"tidings/core/store"
	"tidings/core/tally"
	"tidings/plugins/sdk"
)

// run is the state of one Runner.Run, or of one setting of a sweep.
type run struct {
	*model
	inputs
	spec      Spec
	record    Record
	execution market.Execution
	clock     market.Clock
	data      hash.Hash
	samples   []sample
	course    curriculum
	scored    []scored
	// bySeed holds each seed's own score for each of the scored, NaN where it abstained.
	bySeed [][]float64
	// kept holds the folds of an earlier run, whose models stay.
	kept []Fold
}

// scored is a sample with its out-of-sample score.
type scored struct {
	*sample
	score float64
	fold  int
}

// Run makes and stores a factor. Each fit and each batch of scores is stored as
// it finishes, so repeating a run that was cut short resumes it; the factor and
// the record are stored last, together. A spec with a grid is a sweep.
func (r Runner) Run(ctx context.Context, spec Spec) (Record, error) { return r.run(ctx, spec, nil) }

func (r Runner) run(ctx context.Context, spec Spec, upkeep *upkeep) (_ Record, err error) {
	started := time.Now()
	r.claim = r.Workspace.Claim(spec.RunName())
	defer func() { r.claim.Settle(ctx, err) }()
	if err := spec.Check(); err != nil {
		return Record{}, err
	}
	if err := r.inheritStart(ctx, &spec); err != nil {
		return Record{}, err
	}
	in, err := r.read(ctx, spec)
	if err != nil {
		return Record{}, err
	}
	if in.upkeep = upkeep; len(spec.Grid) > 0 {
		return r.sweep(ctx, spec, in)
	}
	state, err := r.begin(ctx, spec, in) // last, since it may download a model
	if err != nil {
		return Record{}, err
	}
	state.record.Started = started.UTC()
	if err := state.scoreAll(ctx); err != nil {
		return Record{}, err
	}
	return state.finish(ctx)
}

// begin has the plugin plan a run, and settles the options.
func (r Runner) begin(ctx context.Context, spec Spec, in inputs) (*run, error) {
	m, err := r.prepare(ctx, spec.Model)
	if err != nil {
		return nil, err
	}
	state := &run{model: m, inputs: in, spec: spec.completed(m.plan), data: sha256.New()}
	m.masks, m.rereads = readsReports(m.plan, state.spec), m.plan.Target.Kind != sdk.NoTarget && spec.TrainTexts == ""
	state.record = Record{Identity: m.Identity, Seed: spec.seeds()[0], Import: in.latestImport, Tidings: Version(), Schedule: []Fold{}, LeftOut: tally.Counts{}}
	state.clock = market.Clock{Market: in.prices.Market, Days: in.prices.Dates, Lead: time.Duration(state.spec.LeadMinutes) * time.Minute}
	if in.upkeep != nil {
		if state.kept, err = in.upkeep.admit(state.spec.Name, m); err != nil {
			return nil, err
		}
	}
	return state, state.spec.checkCompleted(m.plan)
}

// inheritStart keeps the folds of an earlier run of the same name and corpora
// where they were, even if older data has been imported since.
func (r Runner) inheritStart(ctx context.Context, spec *Spec) error {
	factors, err := r.Workspace.Factors(ctx)
	for _, info := range factors {
		if info.Name != spec.RunName() {
			continue
		}
		earlier, err := RecordOf(info)
		switch {
		case err != nil:
			return err
		case earlier == nil:
			return store.NameTakenError(info.Name)
		case spec.Start == "" && earlier.Spec.Plugin == spec.Plugin && earlier.Spec.Texts == spec.Texts && earlier.Spec.TrainTexts == spec.TrainTexts && len(earlier.Schedule) > 0:
			spec.Start = earlier.Spec.Start
		}
	}
	return err
}

func (r *run) scoreAll(ctx context.Context) (err error) {
	executed, err := r.execute(market.Trade(r.spec.Trade))
	if err != nil {
		return err
	}
	r.execution = executed.Execution
	r.data.Write(executed.digest)
	texts, err := r.admit(ctx, r.spec.Texts, &r.record.LeftOut)
	if err != nil {
		return err
	}
	if r.samples, err = r.tradableSamples(r.spec.Texts, texts, &r.record.LeftOut); err != nil {
		return err
	}
	if slices.Contains(r.plan.Fields, sdk.Label) {
		r.record.Labels = describeLabels(texts)
	}
	if r.plan.Target.Kind != sdk.NoTarget {
		return r.walkForward(ctx, texts)
	}
	samples := r.samples
	if r.spec.Start != "" {
		start, _ := market.ParseDate(r.spec.Start) // checked above
		later := between(samples, start, market.Never)
		r.record.LeftOut.Add("samples before the start", len(samples)-len(later))
		samples = later
	}
	scores, _, err := r.meanScores(ctx, []string{r.key(trainingSet{})}, samples)
	r.collect(samples, scores)
	return err
}

// admit returns a corpus as the plugin sees it, and adds it to the data hash.
func (r *run) admit(ctx context.Context, name string, leftOut *tally.Counts) ([]*text, error) {
	var hashing sync.WaitGroup
	defer hashing.Wait()
	hashing.Go(func() { r.data.Write(r.corpora[name].digest()) })
	see, err := r.sights(ctx, name)
	if err != nil {
		return nil, err
	}
	proseOf, err := r.prose(ctx, name)
	if err != nil {
		return nil, err
	}
	return r.admitMentions(name, r.corpora[name].Mentions, see, proseOf, leftOut)
}

func (r *run) admitMentions(name string, mentions []corpus.Mention, see func(*corpus.Document) sight, proseOf func(*corpus.Document) revision.Prose, leftOut *tally.Counts) (_ []*text, err error) {
	kept := thinned(mentions, r.spec.TextShare)
	if leftOut.Add("texts outside the share kept", len(mentions)-len(kept)); len(kept) == 0 && r.spec.TextShare > 0 {
		return nil, fmt.Errorf("--text-share %g keeps no text of %q; raise it", r.spec.TextShare, name)
	}
	if r.masks {
		if kept, err = r.readReports(name, kept, see, proseOf, leftOut); err != nil {
			return nil, err
		}
	}
	r.report(sdk.Progress{Stage: "placing the texts in time"})
	return admit(name, kept, r.plan, see, r.clock, leftOut)
}

func (r *run) tradableSamples(name string, texts []*text, leftOut *tally.Counts) ([]sample, error) {
	r.report(sdk.Progress{Stage: "making the samples"})
	texts, err := tradable(name, texts, r.prices, cmp.Or(r.plan.Shape.Days, r.spec.Window, 1), leftOut)
	return makeSamples(texts, r.plan.Shape, r.prices.Dates), err
}

// meanScores averages each sample's scores over the fits that have an opinion of it. It also returns each fit's own.
func (r *run) meanScores(ctx context.Context, keys []string, samples []sample) (means []float64, byFit [][]float64, err error) {
	if r.outlines {
		return nil, nil, nil
	}
	means, opinions := make([]float64, len(samples)), make([]float64, len(samples))
	for _, key := range keys {
		scores, asked, err := r.score(ctx, key, samples)
		if err != nil {
			return nil, nil, err
		}
		r.record.Scored, byFit = r.record.Scored+asked, append(byFit, scores)
		for i, score := range scores {
			if !math.IsNaN(score) {
				means[i], opinions[i] = means[i]+score, opinions[i]+1
			}
		}
	}
	for i := range means {
		means[i] /= opinions[i]
	}
	return means, byFit, nil
}

// collect keeps the scores of samples for the factor.
func (r *run) collect(samples []sample, scores []float64) {
	if r.scored == nil && scores != nil {
		r.scored = make([]scored, 0, len(r.samples))
	}
	for i, score := range scores {
		if math.IsNaN(score) {
			r.record.LeftOut.Add("samples on which the plugin abstained", 1)
		} else {
			r.scored = append(r.scored, scored{&samples[i], score, r.fold})
		}
	}
}

// factorOf returns the daily values that scores make, and the scores as they are stored.
func (r *run) factorOf(list []scored) (market.Panel, []store.RunScore) {
	events, scores := make([]factor.Event, len(list)), make([]store.RunScore, len(list))
	market.EachRow(0, len(list), func(_ *struct{}, i int) {
		s, t := list[i], list[i].latest()
		events[i], scores[i] = s.event(s.score), store.RunScore{Date: r.prices.Dates[s.row], Ticker: t.Ticker, Document: t.ID, Fold: s.fold, Score: s.score}
	})
	return r.aggregate(events, r.prices.Fields[market.Close]), scores
}

// aggregate turns scores into daily values on the axes of closes.
func (r *run) aggregate(events []factor.Event, closes market.Panel) market.Panel {
	switch sdk.AggregationKind(r.spec.Aggregate) {
	case sdk.DecayedSum:
		return factor.DecayedSum(events, closes, r.spec.Window)
	case sdk.LatestPerBroker:
		return factor.LatestMean(events, closes, r.spec.Window)
	}
	return factor.Mean(events, closes, cmp.Or(r.spec.Window, 1))
}

func (r *run) finish(ctx context.Context) (Record, error) {
	r.fold = 0
	r.report(sdk.Progress{Stage: "building the factor"})
	r.words.letGo(market.Never)
	panel, scores := r.factorOf(r.scored)
	if panel.Count() == 0 && r.record.SettingOf == "" { // a sweep outlives a setting without opinions
		return Record{}, errors.New("the factor would be empty: " + r.record.LeftOut.String() + "; check the corpus, its prices and the plugin's parameters")
	}
	r.record.Name, r.record.Spec, r.record.DataHash = r.spec.Name, r.spec, hex.EncodeToString(r.data.Sum(nil))
	if err := r.saveSeeds(ctx); err != nil {
		return Record{}, err
	}
	r.report(sdk.Progress{Stage: "storing the factor"})
	record, err := r.save(ctx, r.record, panel, scores)
	if err == nil { // a refused run leaves the workspace as it was
		for _, c := range r.corpora {
			c.KeepFacts(ctx)
		}
	}
	return record, err
}

// save completes a record and stores it with its factor.
func (r Runner) save(ctx context.Context, record Record, panel market.Panel, scores []store.RunScore) (Record, error) {
	settings, err := r.Workspace.Settings(ctx)
	if err != nil {
		return Record{}, err
	}
	if first, end := panel.Span(1); first < end {
		record.First, record.Last = panel.Dates[first].String(), panel.Dates[end-1].String()
	}
	record.Synthetic, record.Samples, record.Values = settings.Synthetic, len(scores), panel.Count()
	record.Seconds = time.Since(record.Started).Seconds()
	return record, r.Workspace.SaveRun(ctx, record.Name, record, panel, scores)
}
