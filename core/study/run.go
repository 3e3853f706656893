package study

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"math"
	"slices"
	"strconv"
	"sync"
	"time"

	"tidings/core/corpus"
	"tidings/core/factor"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/tally"
	"tidings/plugins/sdk"
)

// run is the state of one Runner.Run.
type run struct {
	*model
	spec      Spec
	record    Record
	prices    *market.Prices
	corpora   map[string][]corpus.Mention
	execution market.Execution
	clock     market.Clock
	data      hash.Hash
	scores    []store.RunScore
	events    []factor.Event
}

// Run makes and stores a factor. Each fit and each batch of scores is stored as
// it finishes, so repeating a run that was cut short resumes it; the factor and
// the record are stored last, together.
func (r Runner) Run(ctx context.Context, spec Spec) (Record, error) {
	started := time.Now()
	if err := spec.Check(); err != nil {
		return Record{}, err
	}
	if err := r.inheritStart(ctx, &spec); err != nil {
		return Record{}, err
	}
	latestImport, err := r.Workspace.LatestImport(ctx, spec.Texts, spec.TrainTexts)
	if err != nil {
		return Record{}, err
	}
	prices, corpora, err := r.read(ctx, spec)
	if err != nil {
		return Record{}, err
	}
	m, err := r.prepare(ctx, spec.Model) // last, since it may download a model
	if err != nil {
		return Record{}, err
	}
	state := &run{model: m, spec: spec.completed(m.plan), prices: prices, corpora: corpora, data: sha256.New()}
	state.record = Record{Identity: m.Identity, Seed: spec.Seed, Import: latestImport, Tidings: Version(), Started: started.UTC(), Schedule: []Fold{}, LeftOut: tally.Counts{}}
	if err := state.scoreAll(ctx); err != nil {
		return Record{}, err
	}
	return state.finish(ctx)
}

// read loads the prices and, meanwhile, the corpora.
func (r Runner) read(ctx context.Context, spec Spec) (prices *market.Prices, corpora map[string][]corpus.Mention, err error) {
	var pricesErr error
	var reading sync.WaitGroup
	reading.Go(func() { prices, pricesErr = r.Workspace.Prices(ctx, market.ExecutionFields()...) })
	corpora = map[string][]corpus.Mention{}
	for _, name := range slices.Compact([]string{spec.Texts, cmp.Or(spec.TrainTexts, spec.Texts)}) {
		r.Report(Progress{Stage: "reading " + name})
		if corpora[name], err = r.Workspace.Mentions(ctx, name); err != nil {
			break
		}
	}
	reading.Wait()
	return prices, corpora, cmp.Or(pricesErr, err)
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
		case spec.Start == "" && earlier.Spec.Plugin == spec.Plugin && earlier.Spec.Texts == spec.Texts && earlier.Spec.TrainTexts == spec.TrainTexts && earlier.Folds > 0:
			spec.Start = earlier.Spec.Start
		}
	}
	return err
}

func (r *run) scoreAll(ctx context.Context) (err error) {
	if err := r.spec.Check(); err != nil {
		return fmt.Errorf("%s asks for what this Tidings cannot do: %w", r.spec.Plugin, err)
	}
	if r.spec.LeadMinutes > 0 && r.spec.Trade != string(sdk.SameClose) {
		return errors.New("--lead-minutes applies only with --trade same-close")
	}
	if r.spec.Window > 0 && r.spec.Aggregate == string(sdk.SameDay) {
		return errors.New("--window does not apply when the aggregation is none; add --aggregate decayed-sum or mean")
	}
	if r.execution, err = r.prices.Execute(market.Trade(r.spec.Trade)); err != nil {
		return err
	}
	_ = binary.Write(r.data, binary.LittleEndian, r.execution.Price.Values) // a hash never fails
	fmt.Fprintln(r.data, r.prices.Dates, r.prices.Tickers)
	r.clock = market.Clock{Market: r.prices.Market, Days: r.prices.Dates, Lead: time.Duration(r.spec.LeadMinutes) * time.Minute}
	texts, err := r.admit(r.spec.Texts, &r.record.LeftOut)
	if err != nil {
		return err
	}
	samples, err := r.tradableSamples(r.spec.Texts, texts, &r.record.LeftOut)
	if err != nil {
		return err
	}
	if slices.Contains(r.plan.Fields, sdk.Label) {
		r.record.Labels = describeLabels(texts)
	}
	if r.plan.Target.Kind != sdk.NoTarget {
		return r.walkForward(ctx, texts, samples)
	}
	if r.spec.TrainTexts != "" || r.spec.Target != "" {
		return fmt.Errorf("%s does not train with these parameters; leave out --train-texts and --target", r.spec.Plugin)
	}
	if r.spec.Start != "" {
		start, _ := market.ParseDate(r.spec.Start) // checked above
		later := between(samples, start, market.Never)
		r.record.LeftOut.Add("samples before the start", len(samples)-len(later))
		samples = later
	}
	return r.collect(ctx, r.key(trainingSet{}), samples)
}

// admit returns a corpus as the plugin sees it, and adds it to the data hash.
func (r *run) admit(name string, leftOut *tally.Counts) ([]*text, error) {
	labels := map[*corpus.Label]string{} // mentions share their labels
	for _, m := range r.corpora[name] {
		if _, described := labels[m.Label]; !described {
			labels[m.Label] = fmt.Sprint(m.Label)
		}
		digest := corpus.DigestOf(string(m.Content[:]), m.Ticker, strconv.FormatInt(m.AvailableAt().Unix(), 10), m.Source, labels[m.Label])
		r.data.Write(digest[:])
	}
	return admit(name, r.corpora[name], r.plan, r.clock, leftOut)
}

func (r *run) tradableSamples(name string, texts []*text, leftOut *tally.Counts) ([]sample, error) {
	texts, err := tradable(name, texts, r.prices, cmp.Or(r.plan.Shape.Days, r.spec.Window, 1), leftOut)
	return makeSamples(texts, r.plan.Shape, r.prices.Dates), err
}

// collect scores samples and keeps the scores for the factor.
func (r *run) collect(ctx context.Context, key string, samples []sample) error {
	scores, asked, err := r.score(ctx, key, samples)
	r.record.Scored += asked
	r.events, r.scores = slices.Grow(r.events, len(scores)), slices.Grow(r.scores, len(scores))
	for i, score := range scores {
		if math.IsNaN(score) {
			r.record.LeftOut.Add("samples on which the plugin abstained", 1)
			continue
		}
		s, t := samples[i], samples[i].latest()
		r.events = append(r.events, factor.Event{Stock: t.stock, Row: s.row, Day: s.day, Score: score})
		r.scores = append(r.scores, store.RunScore{Date: r.prices.Dates[s.row], Ticker: t.Ticker, Document: t.ID, Fold: r.fold, Score: score})
	}
	return err
}

func (r *run) finish(ctx context.Context) (Record, error) {
	r.fold = 0
	r.report(sdk.Progress{Stage: "building the factor"})
	var panel market.Panel
	switch closes := r.prices.Fields[market.Close]; sdk.AggregationKind(r.spec.Aggregate) {
	case sdk.DecayedSum:
		panel = factor.DecayedSum(r.events, closes, r.spec.Window)
	case sdk.Mean:
		panel = factor.Mean(r.events, closes, r.spec.Window)
	case sdk.SameDay:
		panel = factor.Mean(r.events, closes, 1)
	}
	first, end := panel.Span(1)
	if first == end {
		return Record{}, errors.New("the factor would be empty: " + r.record.LeftOut.String() + "; check the corpus, its prices and the plugin's parameters")
	}
	settings, err := r.Workspace.Settings(ctx)
	if err != nil {
		return Record{}, err
	}
	record := r.record
	record.Name, record.Spec, record.Synthetic = r.spec.Name, r.spec, settings.Synthetic
	record.DataHash = hex.EncodeToString(r.data.Sum(nil))
	record.First, record.Last = panel.Dates[first].String(), panel.Dates[end-1].String()
	record.Samples, record.Values = len(r.scores), panel.Count()
	record.Seconds = time.Since(record.Started).Seconds()
	return record, r.Workspace.SaveRun(ctx, record.Name, record, panel, r.scores)
}
