package study

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"time"

	"tidings/core/corpus"
	"tidings/core/memo"
	"tidings/core/notice"
	"tidings/core/store"
	"tidings/plugins/sdk"
)

// Plugin is a running plugin, as package host provides it.
type Plugin interface {
	Description() sdk.Description
	Executable() string
	Plan(ctx context.Context, params json.RawMessage, device string) (sdk.Plan, error)
	Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error)
	Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error)
	Explain(ctx context.Context, job sdk.ExplainJob) ([]sdk.Explanation, error)
}

// Progress says how far a run is.
type Progress struct {
	Run      string             `json:"run,omitempty" doc:"Which run of a queued study"`
	Setting  int                `json:"setting,omitempty" doc:"In a sweep, from 1"`
	Settings int                `json:"settings,omitempty"`
	Fold     int                `json:"fold" doc:"From 1; 0 outside a fold"`
	Folds    int                `json:"folds"`
	Step     int                `json:"step" doc:"Counts the folds of all settings, and the trials that choose among them; 0 outside one"`
	Steps    int                `json:"steps"`
	Lanes    int                `json:"lanes,omitempty" doc:"Folds in hand at once; progress is that of the earliest"`
	Fitted   int                `json:"fitted" doc:"Models trained so far, in this setting"`
	Reused   int                `json:"reused" doc:"Models found stored so far, in this setting"`
	Device   string             `json:"device,omitempty"`
	Locked   bool               `json:"locked,omitempty" doc:"The fold learns from the locked period, so its metrics are withheld"`
	Stage    string             `json:"stage"`
	Done     int                `json:"done"`
	Total    int                `json:"total" doc:"0 if unknown"`
	Metrics  map[string]float64 `json:"metrics,omitempty"`
}

// Runner runs one plugin on one workspace.
type Runner struct {
	Workspace *store.Workspace
	Plugin    Plugin
	Report    func(Progress)
	Shelf     Shelf
	// Another, if set, starts another process of the plugin, which its second result ends.
	Another  func(context.Context) (Plugin, func(), error)
	binary   string // the digest of the plugin's program, once known
	digests  digests
	claim    *store.Claim
	outlines bool // lays out the folds, and neither fits nor scores
}

// model is a plugin with its parameters settled. It fits and scores through the workspace's caches.
type model struct {
	Runner
	Identity
	plan        sdk.Plan
	seed        int64
	fold, folds int
	embed       bool // ask for vectors with the scores
	locked      bool // the current fold learns from the locked period
	masks       bool // the texts are reports, whose forecasts the plugin may not read
	rereads     bool // the next folds train on the texts that it scores
	words       *heldWords
	// known holds the scores of the latest scorer, which a sweep asks for in every trial if the plugin does not train.
	known *memo.Memo[string, map[corpus.Digest]float64]

	fitted, reused int
}

func (r Runner) prepare(ctx context.Context, choice Model) (*model, error) {
	description := r.Plugin.Description()
	m := &model{Runner: r, seed: choice.Seed, words: new(heldWords)}
	m.Identity = Identity{Plugin: description.Name, Version: description.Version, Outside: []Outside{}}
	var err error
	if m.Params, err = resolveParams(description, choice); err != nil {
		return nil, err
	}
	m.report(sdk.Progress{Stage: "preparing " + description.Name})
	if m.plan, err = r.Plugin.Plan(ctx, m.Params, cmp.Or(choice.Device, sdk.DeviceAuto)); err != nil {
		return nil, err
	}
	m.Device, m.Precision = cmp.Or(m.plan.Device, sdk.DeviceCPU), cmp.Or(m.plan.Precision, "float64")
	if choice.Device == sdk.DeviceCUDA && m.Device == sdk.DeviceCPU {
		return nil, fmt.Errorf("%s does not run on CUDA; pass --device cpu or leave it out", description.Name)
	}
	for _, resource := range m.plan.Outside {
		digest, err := r.digests.of(resource.Files...)
		if err != nil {
			return nil, err
		}
		m.Outside = append(m.Outside, Outside{resource.Kind, resource.Name, resource.Date, digest})
	}
	if m.Binary = r.binary; m.Binary == "" {
		m.Binary, err = digestFiles(r.Plugin.Executable())
	}
	return m, err
}

func digestFiles(paths ...string) (string, error) {
	if len(paths) == 0 {
		return "", nil
	}
	hash := sha256.New()
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		_, err = io.Copy(hash, file)
		file.Close()
		if err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

func (m *model) report(p sdk.Progress) {
	metrics := map[string]float64{}
	for name, value := range p.Metrics {
		if finite(value) && !m.locked {
			metrics[name] = value
		}
	}
	m.Report(Progress{
		Fold: m.fold, Folds: m.folds, Step: m.fold, Steps: m.folds, Fitted: m.fitted, Reused: m.reused, Device: m.Device, Locked: m.locked,
		Stage: p.Stage, Done: p.Done, Total: p.Total, Metrics: metrics,
	})
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// key names the scorer that a training set yields; the zero set names the plugin untrained.
func (m *model) key(set trainingSet) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%#v %v", m.Identity, set.classes)
	if set.classes != nil {
		fmt.Fprint(hash, m.seed, len(set.train))
	}
	lines := bufio.NewWriter(hash)
	for _, examples := range [][]example{set.train, set.validation} {
		for _, e := range examples {
			line := strconv.AppendInt(append(lines.AvailableBuffer(), e.key[:]...), int64(e.day), 10)
			_, _ = lines.Write(append(strconv.AppendUint(append(line, ' '), math.Float64bits(e.target), 16), '\n')) // a hash never fails
		}
	}
	_ = lines.Flush()
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// FitRecord is what is kept of a fit beside its files.
type FitRecord struct {
	Seconds  float64       `json:"seconds"`
	Findings []sdk.Finding `json:"findings"`
}

// fit trains on a set unless that very fit is stored, and returns its key.
func (m *model) fit(ctx context.Context, set trainingSet) (key string, record FitRecord, reused bool, err error) {
	if m.outlines {
		return "", record, false, ctx.Err()
	}
	key = m.key(set)
	release, err := m.Workspace.HoldFit(ctx, key)
	if err != nil {
		return key, record, false, err
	}
	defer release()
	if err := m.claim.Add(ctx, key); err != nil {
		return key, record, false, err
	}
	if reused, err = m.soundFit(ctx, key, &record); err != nil {
		return key, record, false, err
	} else if reused {
		m.reused++
		m.report(sdk.Progress{Stage: "reusing a stored model"})
		return key, record, true, nil
	}
	m.report(sdk.Progress{Stage: fmt.Sprintf("fitting %d samples on %s", len(set.train), m.Device)})
	err = m.Workspace.SaveFit(ctx, key, func(dir string) (any, error) {
		var packer packer
		job := sdk.FitJob{Seed: m.seed, Classes: set.classes, Train: packer.examples(set.train), Validation: packer.examples(set.validation)}
		if job.Job, err = m.job(ctx, dir, packer.texts, true); err != nil {
			return nil, err
		}
		began := time.Now()
		if record.Findings, err = m.Runner.Plugin.Fit(ctx, job); err != nil {
			return nil, err
		}
		record.Seconds = time.Since(began).Seconds()
		m.fitted++
		return record, m.checkFindings(record.Findings)
	})
	return key, record, false, err
}

// soundFit reads the record of a stored fit, and reports whether there is one whose files are as they were made.
func (r Runner) soundFit(ctx context.Context, key string, record *FitRecord) (bool, error) {
	stored, err := r.Workspace.Fit(ctx, key, record)
	if stored {
		err = r.Workspace.GlanceAtFit(ctx, key)
	}
	if _, damaged := errors.AsType[store.DamagedFitError](err); damaged {
		notice.Give(ctx, "a stored model is damaged, so it is fitted again")
		return false, nil
	}
	return stored, err
}

// artifact returns the folder of a fit for the plugin to load, unless that is damaged.
func (m *model) artifact(ctx context.Context, key string) (string, error) {
	if m.plan.Target.Kind == sdk.NoTarget || key == "" {
		return "", nil
	}
	return m.Workspace.ArtifactDir(key), m.Workspace.CheckFit(ctx, key)
}

func (m *model) checkFindings(findings []sdk.Finding) error {
	for _, finding := range findings {
		for _, column := range finding.Columns {
			if slices.ContainsFunc(column.Values, func(v float64) bool { return !finite(v) }) {
				return fmt.Errorf("%s reported a value that is not finite in %q, column %q; its fit may have diverged", m.Identity.Plugin, finding.Title, column.Name)
			}
		}
	}
	return nil
}

func (m *model) job(ctx context.Context, artifact string, texts []*text, hold bool) (sdk.Job, error) {
	documents, err := m.views(ctx, texts, hold)
	if err != nil {
		return sdk.Job{}, err
	}
	cache, err := m.Workspace.CacheDir()
	return sdk.Job{Params: m.Params, Device: m.Device, Documents: documents, Artifact: artifact, Cache: cache, Report: m.report}, err
}

// ask has the plugin score samples with the fit of that key.
func (m *model) ask(ctx context.Context, key string, samples []sample, report func(sdk.Progress)) ([]sdk.Score, error) {
	var packer packer
	job := sdk.ScoreJob{Embed: m.embed}
	for _, s := range samples {
		job.Samples = append(job.Samples, packer.sample(s))
	}
	artifact, err := m.artifact(ctx, key)
	if err != nil {
		return nil, err
	}
	if job.Job, err = m.job(ctx, artifact, packer.texts, m.rereads); err != nil {
		return nil, err
	}
	job.Report = report
	scores, err := m.Runner.Plugin.Score(ctx, job)
	switch {
	case err != nil:
		return nil, err
	case len(scores) != len(samples):
		return nil, fmt.Errorf("%s returned %d scores for %d samples", m.Identity.Plugin, len(scores), len(samples))
	case slices.ContainsFunc(scores, func(s sdk.Score) bool { return !s.Abstain && !finite(s.Value) }):
		return nil, fmt.Errorf("%s returned a score that is not finite; its fit may have diverged", m.Identity.Plugin)
	}
	return scores, nil
}

// stageScoring is followed by the device.
const stageScoring = "scoring on "

// scoringBatch is how many samples are scored between two saves.
const scoringBatch = 20_000

// score returns each sample's score, NaN for an abstention, asking the plugin
// only for those not stored, and once for samples that look alike.
func (m *model) score(ctx context.Context, key string, samples []sample) (scores []float64, asked int, err error) {
	known, err := m.known.Get(key, "", func() (map[corpus.Digest]float64, error) { return m.Workspace.Scores(ctx, key) })
	if err != nil {
		return nil, 0, err
	}
	var missing []sample
	var unknown []int
	scores = make([]float64, len(samples))
	for i, s := range samples {
		var ok bool
		if scores[i], ok = known[s.key]; !ok {
			unknown = append(unknown, i)
		}
	}
	for _, i := range unknown {
		if _, ok := known[samples[i].key]; !ok {
			known[samples[i].key], missing = math.NaN(), append(missing, samples[i])
		}
	}
	for batch := range slices.Chunk(missing, scoringBatch) {
		report := func(p sdk.Progress) {
			m.report(sdk.Progress{Stage: stageScoring + m.Device, Done: asked + len(batch)*p.Done/max(p.Total, p.Done, 1), Total: len(missing)})
		}
		report(sdk.Progress{})
		if err := m.claim.Add(ctx, key); err != nil {
			return nil, 0, err
		}
		answers, err := m.ask(ctx, key, batch, report)
		if err != nil {
			return nil, 0, err
		}
		keys, values := make([]corpus.Digest, len(batch)), make([]float64, len(batch))
		for i, answer := range answers {
			keys[i], values[i] = batch[i].key, answer.Value
			if answer.Abstain {
				values[i] = math.NaN()
			}
			known[keys[i]] = values[i]
		}
		if err := m.Workspace.SaveScores(ctx, key, keys, values); err != nil {
			return nil, 0, err
		}
		asked += len(batch)
	}
	for _, i := range unknown {
		scores[i] = known[samples[i].key]
	}
	return scores, asked, nil
}

// packer numbers the documents of a job in order of first use, so that each
// crosses once and no database id reaches a plugin.
type packer struct {
	texts     []*text
	positions map[corpus.Digest]int
}

func (p *packer) sample(s sample) sdk.Sample {
	if p.positions == nil {
		p.positions = map[corpus.Digest]int{}
	}
	items := make([]sdk.Item, len(s.items))
	for i, item := range s.items {
		position, sent := p.positions[item.digest]
		if !sent {
			position = len(p.texts)
			p.positions[item.digest] = position
			p.texts = append(p.texts, item.text)
		}
		items[i] = sdk.Item{Document: position, DaysAgo: item.daysAgo}
	}
	return sdk.Sample{Items: items}
}

func (p *packer) examples(examples []example) []sdk.Example {
	packed := make([]sdk.Example, len(examples))
	for i, e := range examples {
		packed[i] = sdk.Example{Sample: p.sample(*e.sample), Target: e.target, Class: e.class}
		if e.day != undated {
			packed[i].Day = int(e.day)
		}
	}
	return packed
}
