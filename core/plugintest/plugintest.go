// Package plugintest tests any plugin for the contract, on jobs that a real run makes of generated data.
package plugintest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"tidings/core/host"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

// Status is how a check ended.
type Status string

// The statuses.
const (
	Passed  Status = "ok"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// Result is the outcome of one check.
type Result struct {
	Check  string `json:"check"`
	Status Status `json:"status"`
	Detail string `json:"detail" doc:"What was shown, what went wrong, or why the check was skipped"`
	Remedy string `json:"remedy,omitempty"`
}

// Report holds the checks of one plugin.
type Report struct {
	Plugin  string   `json:"plugin"`
	Path    string   `json:"path"`
	Results []Result `json:"checks"`
}

// Failures names the checks that failed.
func (r Report) Failures() (names []string) {
	for _, result := range r.Results {
		if result.Status == Failed {
			names = append(names, result.Check)
		}
	}
	return names
}

// Tester checks plugins.
type Tester struct {
	Host host.Host
	// Log is given each check's name as it begins, and the plugin's output.
	Log func(line string)
	// Patience is how long a plugin may take to get over a cancellation, beyond what its job takes; 30 seconds by default.
	Patience time.Duration
}

// check is one promise of the contract. It is skipped unless the check that it needs has passed.
type check struct {
	name, needs string
	run         func(*trial, context.Context) error
	shows       string
	remedy      string
}

func checks() []check {
	return []check{
		{"stdout", "", (*trial).checkStdout, "nothing precedes the handshake",
			"Print to standard error. The first line of standard output must be the handshake, so also silence the libraries that print while they load."},
		{"start", "stdout", (*trial).restart, "it starts behind mutual TLS",
			"Call sdk.Serve from main. In another language, follow serve.py of tidings plugins new NAME --python."},
		{"description", "start", (*trial).checkDescription, "it has a name, a version, a summary and a device",
			"Correct what Describe returns, or the program's file name."},
		{"schema", "start", (*trial).checkSchema, "each parameter has a valid default",
			"Give each parameter a default that its own type, bounds and choices allow. sdk.SchemaOf takes them from a struct."},
		{"presets", "schema", (*trial).checkPresets, "each preset is valid",
			"Make each preset a JSON object of parameters that the schema allows, under a name of its own."},
		{"refusals", "schema", (*trial).checkRefusals, "unknown and bad parameters are refused",
			`Give each parameter a "type", and the schema "additionalProperties": false, as sdk.SchemaOf does.`},
		{"plan", "schema", (*trial).checkPlan, "the host can run its plan",
			"Correct what Plan returns. If the plugin needs a file or another setting, give it with --param or --preset."},
		{"fit", "plan", (*trial).checkFit, "it trains, with well-formed findings",
			"Make Fit succeed on a few thousand short texts, and give each finding's columns one finite value for each label. --param and --preset choose other settings."},
		{"answers", "fit", (*trial).checkAnswers, "each sample gets one finite score or an abstention",
			"Return exactly one Score for each sample, in order. Abstain on a sample instead of dropping it or scoring it NaN."},
		{"same-scores", "answers", (*trial).checkSameScores, "the same job scores the same again",
			"Draw no random numbers when scoring, switch dropout off, and keep nothing from one job to the next."},
		{"order", "same-scores", (*trial).checkOrder, "the order of the samples moves no score",
			"Answer in the order of the job's samples, find each one's documents by its indices, and carry nothing from one sample to the next."},
		{"batches", "order", (*trial).checkBatches, "a sample scores the same alone as among others",
			"Score a sample from its own documents alone. Its neighbours include later texts, so learn any mean, scale or vocabulary in Fit, and mask any padding."},
		{"odd-texts", "answers", (*trial).checkOddTexts, "it scores and trains on empty, emoji and very long texts",
			"Abstain on a text that the model cannot read, cut one that is too long, and never divide by a text's length unchecked."},
		{"explanations", "same-scores", (*trial).checkExplanations, "its explanations fit their texts and scores",
			"Count spans in code points of Document.Text (see sdk.CodePoints), give the score that Score gives, and make the base and the contributions add up to it."},
		{"fresh-process", "same-scores", (*trial).checkFreshProcess, "a new process with an empty cache scores the same",
			"Write all that Score needs into job.Artifact, with no path to that folder, which is moved. Memory and job.Cache do not last."},
		{"same-fit", "same-scores", (*trial).checkSameFit, "the same job and seed give the same model",
			"Seed every random generator from job.Seed, sort the keys of maps and sets, and add up parallel results in a fixed order."},
		{"cancellation", "fresh-process", (*trial).checkCancellation, "after a cancelled call, it answers the next",
			"When the context is done, release every lock and return its error instead of exiting."},
	}
}

// skip says why a check does not apply. The checks that need it still run.
type skip string

func (s skip) Error() string { return string(s) }

// Test checks the plugin that choice names, or each one that an executable serves if the name is a path.
// The error is only for what kept the checks from running.
func (t Tester) Test(ctx context.Context, choice study.Model) (reports []Report, err error) {
	path, names, err := t.find(ctx, choice.Plugin)
	if err != nil {
		return nil, err
	}
	for _, choice.Plugin = range names {
		report, err := t.test(ctx, path, choice)
		if err != nil {
			return nil, err
		}
		reports = append(reports, report)
	}
	return reports, nil
}

func (t Tester) find(ctx context.Context, target string) (path string, names []string, err error) {
	if filepath.Base(target) == target && !host.IsFindable(target) {
		path, err = t.Host.Locate(ctx, target)
		return path, []string{target}, err
	}
	if path, err = filepath.Abs(target); err != nil {
		return "", nil, err
	}
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return "", nil, fmt.Errorf("there is no program at %s; build the plugin, and give the path of its program", path)
	}
	if names, _ = t.Host.Names(ctx, path); len(names) == 0 { // the first checks will say why
		names = []string{filepath.Base(path)}
	}
	return path, names, nil
}

func (t Tester) test(ctx context.Context, path string, choice study.Model) (report Report, err error) {
	choice.Device, t.Patience = cmp.Or(choice.Device, sdk.DeviceCPU), cmp.Or(t.Patience, 30*time.Second)
	tr := &trial{Tester: t, path: path, choice: choice}
	if tr.dir, err = os.MkdirTemp("", "tidings-check-"); err != nil {
		return report, err
	}
	defer func() { tr.stop(); err = errors.Join(err, os.RemoveAll(tr.dir)) }()
	report = Report{Plugin: choice.Plugin, Path: path}
	blockedBy := map[string]string{} // by check, the failure that it or its needs had
	for _, c := range checks() {
		result := Result{Check: c.name, Status: Skipped, Detail: "the check " + blockedBy[c.needs] + " failed"}
		if blockedBy[c.name] = blockedBy[c.needs]; blockedBy[c.name] == "" {
			t.Log("checking " + c.name)
			if result = tr.attempt(ctx, c); result.Status == Failed {
				blockedBy[c.name] = c.name
			}
		}
		if ctx.Err() != nil {
			return report, ctx.Err()
		}
		report.Results = append(report.Results, result)
	}
	return report, nil
}

func (t *trial) attempt(ctx context.Context, c check) Result {
	var err error
	if t.process != nil && !t.process.IsCurrent() { // an earlier check crashed it
		err = t.restart(ctx)
	}
	if t.doubt = ""; err == nil {
		err = c.run(t, ctx)
	}
	switch {
	case err == nil:
		return Result{c.name, Passed, c.shows + t.doubt, ""}
	case errors.As(err, new(skip)):
		return Result{c.name, Skipped, err.Error(), ""}
	}
	return Result{c.name, Failed, err.Error(), c.remedy}
}
