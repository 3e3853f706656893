// Package tonetest has the jobs and checks that the plugins built on package tone share in their tests.
package tonetest

import (
	_ "embed" // the reference case
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tidings/plugins/sdk"
)

// Plugin is a plugin under test.
type Plugin interface {
	sdk.Learner
	sdk.Explainer
}

// Params override a plugin's defaults.
type Params map[string]any

// Corpus is texts with their targets, oldest first, ten to a day.
type Corpus struct {
	Titles  []string
	Targets []float64
}

// Job trains on the first three quarters of the corpus, and validates on the rest.
func (c Corpus) Job(t testing.TB, plugin sdk.Plugin, params Params) sdk.FitJob {
	var schema struct {
		Properties map[string]struct{ Default any }
	}
	require.NoError(t, json.Unmarshal(plugin.Describe().Schema, &schema))
	all := Params{}
	for name, property := range schema.Properties {
		all[name] = property.Default
	}
	maps.Copy(all, params)
	require.Len(t, all, len(schema.Properties), "a parameter is not in the schema")
	raw, err := json.Marshal(all)
	require.NoError(t, err)

	job := sdk.FitJob{
		Job:     sdk.Job{Params: raw, Artifact: t.TempDir(), Report: func(sdk.Progress) {}},
		Classes: []sdk.Class{{Name: "down", Value: -1}, {Name: "up", Value: 1}},
	}
	examples := make([]sdk.Example, len(c.Titles))
	job.Documents = Scoring(job, c.Titles...).Documents
	for i, target := range c.Targets {
		examples[i] = sdk.Example{Sample: sampleOf(i), Day: 1 + i/10, Target: target}
		if target > 0 {
			examples[i].Class = 1
		}
	}
	job.Train, job.Validation = examples[:len(examples)*3/4], examples[len(examples)*3/4:]
	return job
}

func sampleOf(document int) sdk.Sample { return sdk.Sample{Items: []sdk.Item{{Document: document}}} }

// Scoring returns the job that scores titles with a fit's model.
func Scoring(fit sdk.FitJob, titles ...string) sdk.ScoreJob {
	job := sdk.ScoreJob{Job: fit.Job}
	job.Documents = nil
	for i, title := range titles {
		job.Documents, job.Samples = append(job.Documents, sdk.Document{Title: title}), append(job.Samples, sampleOf(i))
	}
	return job
}

// Fit returns a fit's findings by title. They must be finite, which JSON insists on, and rectangular.
func Fit(t testing.TB, plugin Plugin, job sdk.FitJob) map[string]sdk.Finding {
	findings, err := plugin.Fit(t.Context(), job)
	require.NoError(t, err)
	_, err = json.Marshal(findings)
	require.NoError(t, err)
	byTitle := map[string]sdk.Finding{}
	for _, finding := range findings {
		byTitle[finding.Title] = finding
		for _, column := range finding.Columns {
			require.Len(t, column.Values, len(finding.Labels), finding.Title)
		}
	}
	return byTitle
}

// Values returns the titles' scores under a fit's model.
func Values(t testing.TB, plugin Plugin, fit sdk.FitJob, titles ...string) (values []float64) {
	scores, err := plugin.Score(t.Context(), Scoring(fit, titles...))
	require.NoError(t, err)
	for _, score := range scores {
		values = append(values, score.Value)
	}
	return values
}

//go:embed case.json
var referenceCase []byte

// Reference returns the small case of bench/farmpredict/reference.py, its held-out titles and its
// vocabulary, and reads into want what the script made of them for the plugin under test.
func Reference(t testing.TB, want any) (c Corpus, heldOut, vocabulary []string) {
	const fitted = 320
	var whole struct {
		Corpus
		Vocabulary []string
	}
	require.NoError(t, json.Unmarshal(referenceCase, &whole))
	content, err := os.ReadFile("testdata/reference.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(content, want))
	return Corpus{whole.Titles[:fitted], whole.Targets[:fitted]}, whole.Titles[fitted:], whole.Vocabulary
}

// Good returns the words that raise a Planted target.
func Good() []string {
	return strings.Fields("增长 中标 盈利 回购 增持 突破 获批 分红 beats upgrade")
}

// Bad returns those that lower it.
func Bad() []string {
	return strings.Fields("亏损 违约 减持 处罚 下滑 召回 诉讼 停产 misses downgrade")
}

// Planted returns texts of 400 neutral words, whose chances are linear in so many hidden factors, and
// of Good and Bad words. Each of those moves the target by signal, beside a noise of deviation 1.
func Planted(seed uint64, texts, factors int, signal float64) (c Corpus) {
	random, toned := rand.New(rand.NewPCG(seed, 0)), slices.Concat(Good(), Bad())
	for range texts {
		var words []string
		hidden := make([]float64, factors)
		for k := range hidden {
			hidden[k] = 2*random.Float64() - 1
		}
		for j := range 400 {
			chance := 0.03 + 0.001*float64(j%100)
			if factors > 0 {
				chance *= 1 + hidden[j%factors]
			}
			if random.Float64() < chance {
				words = append(words, fmt.Sprint("w", j))
			}
		}
		target := random.NormFloat64()
		for j, word := range toned {
			if random.Float64() < 0.08 {
				words, target = append(words, word), target+signal*float64(1-2*(2*j/len(toned)))
			}
		}
		c.Titles, c.Targets = append(c.Titles, strings.Join(words, " ")), append(c.Targets, target)
	}
	return c
}
