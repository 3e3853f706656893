package service

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"

	"tidings/core/corpus"
	"tidings/core/host"
	"tidings/core/market"
	"tidings/core/notice"
	"tidings/core/store"
	"tidings/core/study"
	"tidings/core/synth"
)

// The names of the generated corpora and universe.
const (
	DemoTexts    = "synthetic-news"
	DemoReports  = "synthetic-reports"
	DemoUniverse = "synthetic-index"
)

// Generate fills the workspace with a generated market and news, and marks it
// as synthetic. It refuses a workspace that holds anything else.
func (s *Service) Generate(ctx context.Context, config synth.Config) error {
	if err := s.checkOnlySynthetic(ctx); err != nil {
		return err
	}
	world, bars, err := synth.Stream(config)
	if err != nil {
		return err
	}
	collectSooner(40)
	defer notice.Meanwhile(ctx, "generating the market")()
	if err := plantEach(ctx, s, "prices", "", bars, (*store.Import).Prices); err != nil {
		return fmt.Errorf("%s holds another generated market; give this one a new folder with -w (%w)", s.workspace.Dir, err)
	}
	return errors.Join(
		plant(ctx, s, "index", "", world.Index, (*store.Import).Index),
		plant(ctx, s, "securities", "", world.Securities, (*store.Import).Securities),
		plant(ctx, s, "members", DemoUniverse, world.Members, (*store.Import).Members),
		plant(ctx, s, "texts", DemoCorpus(config), world.Texts, labelledAtPublication))
}

// checkOnlySynthetic refuses a workspace that holds the user's own data.
func (s *Service) checkOnlySynthetic(ctx context.Context) error {
	imports, err := s.workspace.Imports(ctx)
	if err != nil {
		return err
	}
	settings, err := s.workspace.Settings(ctx)
	if err != nil {
		return err
	}
	if len(imports) > 0 && !settings.Synthetic {
		return fmt.Errorf("%s holds your own data; give the demo a new folder with -w", s.workspace.Dir)
	}
	return nil
}

func labelledAtPublication(im *store.Import) (store.Writer[corpus.Text], error) {
	return im.Texts(store.LabelOptions{Known: corpus.Known{Stated: true}})
}

// DemoCorpus names the corpus that Generate makes.
func DemoCorpus(config synth.Config) string {
	if config.Reports {
		return DemoReports
	}
	return DemoTexts
}

func plant[T any](ctx context.Context, s *Service, kind, name string, rows []T, open func(*store.Import) (store.Writer[T], error)) error {
	return plantEach(ctx, s, kind, name, slices.Values(rows), open)
}

func plantEach[T any](ctx context.Context, s *Service, kind, name string, rows iter.Seq[T], open func(*store.Import) (store.Writer[T], error)) error {
	options := store.ImportOptions{Kind: kind, Name: name, Market: market.China, Synthetic: true}
	_, err := store.Fill(ctx, s.workspace, options, "generated "+kind, rows, open)
	return err
}

// DemoRuns returns the demo's runs, without those whose plugin does not start here. None needs the network.
func (s *Service) DemoRuns(ctx context.Context, config synth.Config) (runs []study.Spec, unavailable []string) {
	specs := []study.Spec{
		{Name: "demo-lexicon", Model: study.Model{Plugin: "lexicon"}},
		{Name: "demo-labels", Model: study.Model{Plugin: "vendor-label"}},
		{Name: "demo-ngram", Model: study.Model{Plugin: "ngram"}, TestMonths: 6},
		{Name: "demo-bert", Model: study.Model{Plugin: "bert", Preset: "scratch"}, TestMonths: 6},
	}
	if config.Reports {
		specs = nil
		for _, plugin := range []string{"rptf", "rprf", "rpbf", "rpnn", "wfr"} {
			specs = append(specs, study.Spec{Name: "demo-" + plugin, Model: study.Model{Plugin: plugin}, TestMonths: 6})
		}
	}
	plugins := s.Plugins(ctx)
	for _, spec := range specs {
		spec.Texts = DemoCorpus(config)
		if slices.ContainsFunc(plugins, func(p host.Listing) bool { return p.Name == spec.Plugin && p.Problem == "" }) {
			runs = append(runs, spec)
		} else {
			unavailable = append(unavailable, spec.Plugin)
		}
	}
	return runs, unavailable
}

// QueueDemo generates the demo's data unless it is there, and queues or resumes the runs that are neither
// stored nor under way. It returns the jobs that train nothing, which come first and take seconds.
func (s *Service) QueueDemo(ctx context.Context) (quick []int, err error) {
	config := synth.Demo()
	overview, err := s.Overview(ctx)
	if err != nil {
		return nil, err
	}
	var specs []study.Spec
	var listing sync.WaitGroup
	listing.Go(func() { specs, _ = s.DemoRuns(ctx, config) })
	if !slices.ContainsFunc(overview.Corpora, func(c store.CorpusInfo) bool { return c.Name == DemoTexts }) {
		err = s.Generate(ctx, config)
	}
	listing.Wait()
	if err != nil {
		return nil, err
	}
	jobs, err := s.Jobs(ctx)
	if err != nil {
		return nil, err
	}
	for _, spec := range specs {
		isItsJob := func(job study.Job) bool { return job.Spec.Name == spec.Name && job.State != study.Done }
		stored := slices.ContainsFunc(overview.Factors, func(f Factor) bool { return f.Name == spec.Name })
		if stored || slices.ContainsFunc(s.Unfinished(), isItsJob) {
			continue
		}
		var job study.Job
		if i := slices.IndexFunc(jobs, isItsJob); i >= 0 {
			job, err = s.Resume(ctx, jobs[i].ID)
		} else {
			job, err = s.Submit(ctx, spec)
		}
		if err != nil {
			return nil, err
		}
		if spec.TestMonths == 0 {
			quick = append(quick, job.ID)
		}
	}
	return quick, nil
}

// Unfinished returns the jobs that closing the workspace would stop.
func (s *Service) Unfinished() []study.Job {
	return slices.DeleteFunc(s.Queue.Jobs(), func(job study.Job) bool { return !job.State.IsLive() })
}
