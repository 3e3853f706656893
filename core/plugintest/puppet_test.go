package plugintest_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"tidings/plugins/sdk"
)

// TestMain turns the test binary into a plugin when a host starts it, with the fault that its file is named for.
func TestMain(m *testing.M) {
	if os.Getenv(sdk.Handshake().MagicCookieKey) == "" {
		os.Exit(m.Run())
	}
	p := &puppet{fault: strings.TrimPrefix(filepath.Base(os.Args[0]), "tidings-plugin-")}
	switch p.fault {
	case "prints":
		fmt.Println("loading the model")
	case "never-serves":
		fmt.Fprintln(os.Stderr, "no licence file")
		return
	}
	sdk.Serve(p)
}

// puppet scores a text by its share of letters, times a weight that it learns.
type puppet struct {
	fault  string
	mutex  sync.Mutex
	weight float64
}

func (p *puppet) Describe() sdk.Description {
	d := sdk.Description{
		Name: p.fault, Version: "1", Summary: "A puppet.", Devices: []string{sdk.DeviceCPU},
		Schema:  json.RawMessage(`{"type": "object", "additionalProperties": false, "properties": {"size": {"type": "integer", "minimum": 1, "default": 5}}}`),
		Presets: []sdk.Preset{{Name: "large", Params: json.RawMessage(`{"size": 50}`)}},
	}
	edit := func(old, changed string) {
		d.Schema = json.RawMessage(strings.Replace(string(d.Schema), old, changed, 1))
	}
	switch p.fault {
	case "no-version":
		d.Version = ""
	case "bad-default":
		edit(`"default": 5`, `"default": 0`)
	case "bad-preset":
		d.Presets[0].Params = json.RawMessage(`{"size": -1}`)
	case "takes-any-name":
		edit(`"additionalProperties": false,`, "")
	case "takes-any-value":
		edit(`"type": "integer", "minimum": 1,`, "")
	}
	return d
}

func (p *puppet) Plan(context.Context, json.RawMessage, string) (sdk.Plan, error) {
	plan := sdk.Plan{Fields: []sdk.Field{sdk.Title}, Target: sdk.Target{Kind: sdk.LabelTarget}}
	if p.fault == "bad-plan" {
		plan.Trade = "yesterday"
	}
	return plan, nil
}

func (p *puppet) Fit(_ context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	p.weight = float64(len(job.Train)) / 1000
	finding := sdk.Finding{Title: "Weight", Labels: []string{"all"}, Columns: []sdk.Column{{Name: "weight", Values: []float64{p.weight}}}}
	switch p.fault {
	case "ragged-finding":
		finding.Labels = nil
	case "unseeded":
		p.weight += rand.Float64()
	case "model-in-cache":
		job.Artifact = job.Cache
	case "cannot-train-on-empty":
		if job.Documents[0].Title == "" {
			return nil, errors.New("empty text")
		}
	}
	return []sdk.Finding{finding}, os.WriteFile(filepath.Join(job.Artifact, "weight"), fmt.Append(nil, p.weight), 0o600)
}

func (p *puppet) load(job sdk.Job) (float64, error) {
	switch p.fault {
	case "model-in-memory":
		return p.weight, nil
	case "model-in-cache":
		job.Artifact = job.Cache
	}
	text, err := os.ReadFile(filepath.Join(job.Artifact, "weight"))
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(string(text), 64)
}

// largeJobs counts those of the check of cancellation, which cancels the second.
var largeJobs int

func (p *puppet) Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	job.Report(sdk.Progress{Stage: "scoring"})
	if len(job.Samples) > 1000 {
		if largeJobs++; largeJobs == 2 {
			<-ctx.Done()
			switch p.fault {
			case "exits-when-cancelled":
				os.Exit(1) //nolint:gocritic // that is the fault
			case "hangs-when-cancelled":
				p.mutex.Lock()
			}
			return nil, ctx.Err()
		}
	}
	weight, err := p.load(job.Job)
	scores, letters := make([]sdk.Score, len(job.Samples)), 0
	for _, document := range job.Documents {
		letters += len(document.Title)
	}
	for i, sample := range job.Samples {
		text := job.Documents[sample.Document()].Title
		scores[i] = sdk.Score{Value: weight * float64(len([]rune(text))) / float64(len(text)), Abstain: text == "" && p.fault != "divides-by-zero"}
		switch p.fault {
		case "dropout":
			scores[i].Value += rand.Float64() / 100
		case "carries-over":
			scores[i].Value += scores[max(i-1, 0)].Value / 100
		case "scales-by-batch":
			scores[i].Value /= float64(letters)/float64(len(job.Documents)+1) + 1
		case "crashes-on-long":
			_ = make([]int, 100_000)[len(text)]
		}
	}
	if p.fault == "drops-one" {
		scores = scores[1:]
	}
	return scores, err
}

func (p *puppet) Explain(ctx context.Context, job sdk.ExplainJob) (accounts []sdk.Explanation, err error) {
	scores, err := p.Score(ctx, job.ScoreJob)
	for i, score := range scores {
		text := job.Documents[job.Samples[i].Document()].Title
		span := sdk.Span{End: len([]rune(text)), Term: "all", Weight: score.Value}
		switch p.fault {
		case "counts-bytes":
			span.End = len(text)
		case "does-not-add-up":
			span.Weight /= 2
		case "explains-another-score":
			span.Weight, score.Value = span.Weight+1, score.Value+1
		}
		accounts = append(accounts, sdk.Explanation{Method: sdk.Contributions, Score: score, Spans: []sdk.Span{span}})
	}
	return accounts, err
}
