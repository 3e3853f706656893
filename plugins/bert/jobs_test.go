package main

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/hub"
	"tidings/plugins/sdk"
)

// labelled is a list of texts and their classes.
type labelled struct {
	Texts   []string
	Classes []int
}

func twoClasses() []sdk.Class {
	return []sdk.Class{{Name: "down", Value: -1}, {Name: "up", Value: 1}}
}

// headlines returns random Chinese headlines, in which a phrase tells the class if planted is set.
func headlines(count int, seed uint64, planted bool) labelled {
	random := rand.New(rand.NewPCG(seed, 1))
	phrases := [][]string{{"业绩下滑", "被立案调查", "未能中标"}, {"业绩增长", "获大额订单", "成功中标"}}
	filler := func() string {
		runes := make([]rune, 3+random.IntN(8))
		for i := range runes {
			runes[i] = '一' + random.Int32N(400)
		}
		return string(runes)
	}
	var l labelled
	for range count {
		class := random.IntN(2)
		l.Texts = append(l.Texts, filler()+phrases[class][random.IntN(3)]+filler())
		if !planted {
			class = random.IntN(2)
		}
		l.Classes = append(l.Classes, class)
	}
	return l
}

// offline is the plugin with an empty cache and no network.
func offline(t testing.TB) plugin {
	b := newPlugin(hub.Client{Cache: t.TempDir(), Offline: true})
	t.Cleanup(b.shelf.clear)
	return b
}

// with returns the default parameters, overridden by some in JSON.
func with(t testing.TB, overrides string) params {
	p := defaultParams()
	require.NoError(t, json.Unmarshal([]byte(overrides), &p))
	return p
}

func toJSON(t testing.TB, value any) json.RawMessage {
	encoded, err := json.Marshal(value)
	require.NoError(t, err)
	return encoded
}

func scoreJob(t testing.TB, p params, artifact string, texts ...string) sdk.ScoreJob {
	job := sdk.ScoreJob{Job: sdk.Job{
		Params: toJSON(t, p), Device: sdk.DeviceCPU, Artifact: artifact, Report: func(sdk.Progress) {},
	}}
	for i, text := range texts {
		job.Documents = append(job.Documents, sdk.Document{Title: text})
		job.Samples = append(job.Samples, sdk.Sample{Items: []sdk.Item{{Document: i}}})
	}
	return job
}

func fitJob(t testing.TB, p params, classes []sdk.Class, training, validation labelled) sdk.FitJob {
	all := scoreJob(t, p, t.TempDir(), append(append([]string{}, training.Texts...), validation.Texts...)...)
	var examples []sdk.Example
	for i, class := range append(append([]int{}, training.Classes...), validation.Classes...) {
		examples = append(examples, sdk.Example{Sample: all.Samples[i], Class: class})
	}
	split := len(training.Texts)
	return sdk.FitJob{Job: all.Job, Seed: 1, Classes: classes, Train: examples[:split], Validation: examples[split:]}
}

func score(t testing.TB, p params, artifact string, texts ...string) []sdk.Score {
	scores, err := offline(t).Score(t.Context(), scoreJob(t, p, artifact, texts...))
	require.NoError(t, err)
	require.Len(t, scores, len(texts))
	return scores
}
