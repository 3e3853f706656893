package service

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

// usualRuns is how many runs a drill shows when it is given no factor: as many as a chart shows clearly.
const usualRuns = 8

// drilled is a factor whose texts are looked into. Its run is nil if it was imported or is a control factor.
type drilled struct {
	name string
	run  *study.Record
	// stored holds every factor's record by name.
	stored map[string]*study.Record
}

func (d drilled) hasScores() bool { return d.run != nil && d.run.Blend == nil }

// firstRun names the factor itself or, of a blend, its first member.
func (d drilled) firstRun() string {
	if d.run != nil && d.run.Blend != nil {
		return d.run.Blend.Factors[0]
	}
	return d.name
}

// on returns the run as it read and added up texts on a date. For a sweep, that is as the setting then in use did.
func (d drilled) on(date string) *study.Record {
	if d.run.Sweep == nil {
		return d.run
	}
	run, fold := *d.run, 1
	for _, f := range run.Schedule {
		if f.TestFrom <= date {
			fold = f.Number
		}
	}
	if setting := d.stored[run.Sweep.Chosen(fold).Run]; setting != nil {
		run.Spec, run.Identity, run.Schedule, run.Sweep = setting.Spec, setting.Identity, setting.Schedule, nil
	}
	return &run
}

// drilledFactors adds the members of blends to some factors. No factor means the newest runs.
func (s *Service) drilledFactors(ctx context.Context, names []string) (factors []drilled, err error) {
	infos, err := s.workspace.Factors(ctx)
	if err != nil {
		return nil, err
	}
	stored := map[string]*study.Record{}
	for _, info := range infos {
		if stored[info.Name], err = study.RecordOf(info); err != nil {
			return nil, err
		}
		if d := (drilled{info.Name, stored[info.Name], stored}); len(names) == 0 && d.hasScores() && !d.run.IsPart() {
			factors = append(factors, d)
		}
	}
	slices.SortStableFunc(factors, func(a, b drilled) int { return b.run.Started.Compare(a.run.Started) })
	factors = factors[:min(len(factors), usualRuns)]
	if _, err := (&bench{stored: stored}).name(names); err != nil {
		return nil, err
	}
	for names = slices.Clone(names); len(names) > 0; names = names[1:] {
		d := drilled{names[0], stored[names[0]], stored}
		if slices.ContainsFunc(factors, func(other drilled) bool { return other.name == d.name }) {
			continue
		}
		if factors = append(factors, d); d.run != nil && d.run.Blend != nil {
			names = append(names, slices.DeleteFunc(slices.Clone(d.run.Blend.Factors), func(member string) bool { return stored[member] == nil })...)
		}
	}
	return factors, nil
}

// scoresOf returns a run's stored scores of a stock, oldest first, without those of a locked period.
func (s *Service) scoresOf(ctx context.Context, run *study.Record, ticker string, locks store.Locks) ([]store.RunScore, error) {
	index, err := s.warmth.scores.Get(run.Name, identityOf(run), func() (store.ScoreIndex, error) { return s.workspace.ScoreIndex(ctx, run.Name) })
	lock := locks.Closed()
	return slices.DeleteFunc(index.Of(ticker), func(score store.RunScore) bool { return lock != nil && score.Date >= lock.From }), err
}

// identityOf tells a run from a later one of the same name.
func identityOf(run *study.Record) string { return fmt.Sprint(run.Started.UnixNano(), run.Samples) }

// planOf returns the plan of a run whose samples may span days. Such a sample is its day's whole
// value, so the plugin of a run that adds up days is not asked, and neither is its plan needed.
func (s *Service) planOf(ctx context.Context, run *study.Record) (sdk.Plan, error) {
	if run.Spec.Window > 0 {
		return sdk.Plan{}, nil
	}
	return s.warmth.plans.Get(run.Name+string(run.Params), identityOf(run), func() (sdk.Plan, error) {
		return withWarmRunner(ctx, s, run.Plugin, func(runner study.Runner) (sdk.Plan, error) { return runner.PlanOf(ctx, *run) })
	})
}

// scoredStock is what one run stored about one stock.
type scoredStock struct {
	run    *study.Record
	scores []store.RunScore
	plan   sdk.Plan
	// doubt is set if the plugin could not say which texts share a score.
	doubt string
}

func (s *Service) scoredStock(ctx context.Context, run *study.Record, ticker string, locks store.Locks) (scored scoredStock, err error) {
	scored.run = run
	if scored.scores, err = s.scoresOf(ctx, run, ticker, locks); err != nil || len(scored.scores) == 0 {
		return scored, err
	}
	if scored.plan, err = s.planOf(ctx, run); err != nil {
		scored.doubt = fmt.Sprintf("If a score of %s rests on several texts, only the latest is marked, since its plugin did not answer: %s", run.Name, err)
	}
	return scored, ctx.Err()
}

// reach is how far before or after a text lie those that decide which samples hold it.
func (s scoredStock) reach() time.Duration {
	if s.plan.Shape.Days == 0 {
		return 0
	}
	return time.Duration(s.plan.Shape.Days)*24*time.Hour + corpus.RepeatWindow*time.Second
}

// byText ties the scores to texts, given the stock's mentions around them.
func (s scoredStock) byText(page store.TextPage, prices *market.Prices) map[int64][]store.RunScore {
	var mentions []corpus.Mention
	for i, m := range slices.Backward(page.Mentions) {
		if page.Corpora[i] == s.run.Spec.Texts {
			mentions = append(mentions, m)
		}
	}
	return s.run.ScoresByText(s.scores, s.plan, mentions, prices)
}

// scoreOn picks, of a text's scores, that of a date, or else its first.
func scoreOn(scores []store.RunScore, date string) *store.RunScore {
	if len(scores) == 0 {
		return nil
	}
	return &scores[max(slices.IndexFunc(scores, func(s store.RunScore) bool { return s.Date.String() == date }), 0)]
}

// backing is the scores behind a run's value of a stock, with their latest texts and their parts of the value.
type backing struct {
	scores    []store.RunScore
	documents map[int64]*corpus.Document
	parts     []float64
}

func (s *Service) backing(ctx context.Context, run *study.Record, scores []store.RunScore, date market.Date) (b backing, err error) {
	b.scores = run.Behind(scores, date)
	ids := make([]int64, len(b.scores))
	for i, score := range b.scores {
		ids[i] = score.Document
	}
	if b.documents, err = s.workspace.Documents(ctx, ids); err == nil {
		b.parts = run.Parts(date, b.scores, b.documents)
	}
	return b, err
}
