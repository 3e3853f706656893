package plugintest

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/study"
	"tidings/core/synth"
	"tidings/plugins/sdk"
)

// mostScored is the size of the job whose scores the checks compare.
const mostScored = 200

// checkPlan has the host lay out a run, and keeps the jobs of its first fold.
func (t *trial) checkPlan(ctx context.Context) error {
	params, err := study.ResolveParams(t.process.Description(), t.choice)
	if err != nil {
		return err
	}
	if t.plan, err = t.process.Plan(ctx, params, t.choice.Device); err != nil {
		return err
	}
	known := []sdk.Field{sdk.Title, sdk.Body, sdk.Source, sdk.Label, sdk.Revision}
	if len(t.plan.Fields) == 0 || slices.ContainsFunc(t.plan.Fields, func(f sdk.Field) bool { return !slices.Contains(known, f) }) {
		return fmt.Errorf("it asks for the fields %v, and should ask for some of %v", t.plan.Fields, known)
	}
	workspace, err := store.Open(ctx, filepath.Join(t.dir, "workspace"))
	if err != nil {
		return err
	}
	defer workspace.Close()
	if err := generate(ctx, workspace, study.ReadsReports(t.plan)); err != nil {
		return err
	}
	jobs := &recorder{Plugin: t.process}
	runner := study.Runner{Workspace: workspace, Plugin: jobs, Report: func(study.Progress) {}}
	if _, err := runner.Run(ctx, study.Spec{Model: t.choice, Name: "trial", Texts: generated, TrainMonths: 6}); !errors.Is(err, errRecorded) {
		return err
	}
	t.fitJob, t.scoring = jobs.fit, jobs.score
	positions := t.all()
	t.scoring = pick(t.scoring, positions[max(0, len(positions)-mostScored):])
	return nil
}

// recorder keeps a run's first jobs from the plugin.
type recorder struct {
	study.Plugin
	fit   *sdk.FitJob
	score sdk.ScoreJob
}

var errRecorded = errors.New("the jobs are recorded")

func (r *recorder) Fit(_ context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	job.Report = nil
	r.fit = &job
	return nil, nil
}

func (r *recorder) Score(_ context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	job.Report = nil
	r.score = job
	return nil, errRecorded
}

const generated = "generated"

// generate makes seven months of a small market with a strong signal. Every third item of news is in English.
func generate(ctx context.Context, workspace *store.Workspace, reports bool) error {
	config := synth.Demo()
	config.Stocks, config.Days, config.NewsPerDay, config.Signal, config.Reports = 40, 145, 0.3, 3, reports
	world, err := synth.Generate(config)
	if err != nil {
		return err
	}
	for i := 0; i < len(world.Texts) && !reports; i += 3 {
		world.Texts[i].Title, world.Texts[i].Body = inEnglish(world.Tones[i], i/3), ""
	}
	_, pricesErr := store.Fill(ctx, workspace, store.ImportOptions{Kind: "prices", Market: market.China}, generated, slices.Values(world.Bars), (*store.Import).Prices)
	_, textsErr := store.Fill(ctx, workspace, store.ImportOptions{Kind: "texts", Name: generated}, generated, slices.Values(world.Texts), store.TextsKnown(corpus.Known{Stated: true}))
	return errors.Join(pricesErr, textsErr)
}

func inEnglish(tone, serial int) string {
	events := [][]string{
		{"warns of a loss of", "misses forecasts as weak sales fall to", "faces a lawsuit and a penalty of"},
		{"will hold a meeting on a budget of", "publishes its report on assets of", "files a routine notice for"},
		{"reports a record profit of", "beats forecasts as strong sales rise to", "wins an excellent contract worth"},
	}[tone+1]
	return fmt.Sprintf("The company %s %d million", events[serial%len(events)], serial+2)
}
