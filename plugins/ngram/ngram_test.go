package main

import (
	"context"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/sdk"
)

// reference is written by testdata/reference.py.
type reference struct {
	Titles            []string
	Train, Validation []sdk.Example
	Losses            []float64
	Probabilities     [][]float64
}

func encode(t testing.TB, p params) json.RawMessage {
	raw, err := json.Marshal(p)
	require.NoError(t, err)
	return raw
}

func newJob(t testing.TB, titles []string, train, validation []sdk.Example) sdk.FitJob {
	job := sdk.FitJob{
		Job:     sdk.Job{Params: encode(t, defaultParams()), Artifact: t.TempDir(), Report: func(sdk.Progress) {}},
		Classes: []sdk.Class{{Name: "bad", Value: -1}, {Name: "flat"}, {Name: "good", Value: 1}},
		Train:   train, Validation: validation,
	}
	for _, title := range titles {
		job.Documents = append(job.Documents, sdk.Document{Title: title})
	}
	return job
}

func referenceJob(t *testing.T) (sdk.FitJob, reference) {
	content, err := os.ReadFile("testdata/reference.json")
	require.NoError(t, err)
	var r reference
	require.NoError(t, json.Unmarshal(content, &r))
	return newJob(t, r.Titles, r.Train, r.Validation), r
}

func mustFit(t testing.TB, job sdk.FitJob) []sdk.Finding {
	findings, err := ngram{}.Fit(t.Context(), job)
	require.NoError(t, err)
	return findings
}

func mustScore(t *testing.T, job sdk.FitJob, samples ...sdk.Sample) []sdk.Score {
	scores, err := ngram{}.Score(t.Context(), sdk.ScoreJob{Job: job.Job, Samples: samples})
	require.NoError(t, err)
	return scores
}

func sampleOf(documents ...int) (sample sdk.Sample) {
	for _, document := range documents {
		sample.Items = append(sample.Items, sdk.Item{Document: document})
	}
	return sample
}

// plantedJob hides 利好 or 利空 among 20 random characters of each text. A sample is three
// texts, and its class is that of its latest with the given probability, else random.
func plantedJob(t testing.TB, samples int, faithful float64) sdk.FitJob {
	random := rand.New(rand.NewPCG(1, 2))
	characters := rand.NewZipf(random, 1.2, 5, 2000)
	titles, examples := make([]string, samples), make([]sdk.Example, samples)
	for i := range titles {
		class := random.IntN(3)
		titles[i] = []string{"利空", "", "利好"}[class]
		for range 20 {
			titles[i] += string('水' + rune(characters.Uint64()))
		}
		if random.Float64() >= faithful {
			class = random.IntN(3)
		}
		examples[i].Class = class
		for age := min(i, 2); age >= 0; age-- {
			examples[i].Items = append(examples[i].Items, sdk.Item{Document: i - age, DaysAgo: 2 * age})
		}
	}
	return newJob(t, titles, examples[:samples*4/5], examples[samples*4/5:])
}

func TestNgramsStopAtAnythingButAnotherChineseCharacter(t *testing.T) {
	var ngrams []string
	for ngram := range ngramsOf("净利润增5%超Q3 EPS，新-高", 3) {
		ngrams = append(ngrams, ngram)
	}
	assert.ElementsMatch(t,
		[]string{"净", "利", "润", "增", "净利", "利润", "润增", "净利润", "利润增", "超", "q3", "eps", "新", "高"},
		ngrams)
}

func TestLossesPenaltyAndProbabilitiesMatchScikitLearn(t *testing.T) {
	job, want := referenceJob(t)
	losses := mustFit(t, job)[1].Columns[0].Values
	best := slices.Index(want.Losses, slices.Min(want.Losses))
	assert.InDeltaSlice(t, want.Losses[:best+2], losses, 2e-4)
	for i, score := range mustScore(t, job, samplesOf(job.Validation)...) {
		assert.InDeltaSlice(t, want.Probabilities[i], score.Probabilities, 2e-4)
		assert.InDelta(t, want.Probabilities[i][2]-want.Probabilities[i][0], score.Value, 4e-4)
	}
}

func TestRenumberingOrRepeatingDocumentsChangesNoBit(t *testing.T) {
	job, _ := referenceJob(t)
	mustFit(t, job)
	want := mustScore(t, job, samplesOf(job.Validation)...)

	shuffled, _ := referenceJob(t)
	random := rand.New(rand.NewPCG(1, 2))
	places := random.Perm(2 * len(job.Documents))
	shuffled.Documents = make([]sdk.Document, len(places))
	for i, place := range places {
		shuffled.Documents[place] = job.Documents[i/2]
	}
	for _, example := range slices.Concat(shuffled.Train, shuffled.Validation) {
		for i, item := range example.Items {
			example.Items[i].Document = places[2*item.Document+random.IntN(2)]
		}
	}
	mustFit(t, shuffled)
	assert.Equal(t, want, mustScore(t, shuffled, samplesOf(shuffled.Validation)...))
}

func TestASampleScoresTheSameAloneAsInABatch(t *testing.T) {
	job, _ := referenceJob(t)
	mustFit(t, job)
	for i, inBatch := range mustScore(t, job, samplesOf(job.Validation)...) {
		assert.Equal(t, inBatch, mustScore(t, job, job.Validation[i].Sample)[0])
	}
}

func TestWordsOutsideTheTrainingExamplesAreUnknown(t *testing.T) {
	job := newJob(t, []string{"up a", "up b", "down c", "down d", "later e", "later f", "unused g", "unused h"},
		[]sdk.Example{{Sample: sampleOf(0), Class: 2}, {Sample: sampleOf(1), Class: 2}, {Sample: sampleOf(2, 3)}, {Sample: sampleOf(3)}},
		[]sdk.Example{{Sample: sampleOf(4), Class: 2}, {Sample: sampleOf(5), Class: 1}})
	assert.Equal(t, []string{"up", "down"}, mustFit(t, job)[0].Labels)
	scores := mustScore(t, job, sampleOf(4), sampleOf(6), sampleOf(), sampleOf(0), sampleOf(0, 4))
	assert.Equal(t, slices.Repeat([]sdk.Score{{Abstain: true}}, 3), scores[:3])
	assert.False(t, scores[3].Abstain)
	assert.Equal(t, scores[3], scores[4], "an unknown text dilutes nothing")
}

func TestMaxFeaturesKeepsTheMostWidespreadThenTheAlphabeticallyFirst(t *testing.T) {
	p := defaultParams()
	p.MaxFeatures = 2
	e, err := learnEncoder(t.Context(), []string{"z c b a a a a", "z c b", "z"}, p)
	require.NoError(t, err)
	assert.Equal(t, []string{"z", "b"}, e.Ngrams)
}

func TestThePlantedWordsTopTheFinding(t *testing.T) {
	finding := mustFit(t, plantedJob(t, 600, 0.8))[0]
	require.Len(t, finding.Labels, 30)
	assert.Contains(t, finding.Labels[:2], "利好")
	assert.Contains(t, finding.Labels[28:], "利空")
}

func TestNoiseIsNotMemorised(t *testing.T) {
	job := plantedJob(t, 600, 0)
	mustFit(t, job)
	var meanSize float64 // a model that had learned its training answers would reach 2/3
	for _, score := range mustScore(t, job, samplesOf(job.Train)...) {
		meanSize += math.Abs(score.Value) / float64(len(job.Train))
	}
	assert.Less(t, meanSize, 0.1)
}

func TestAGivenPenaltyIsTheOnlyOneTried(t *testing.T) {
	job, want := referenceJob(t)
	p := defaultParams()
	p.C = 0.3
	job.Params = encode(t, p)
	trials := mustFit(t, job)[1]
	assert.Equal(t, []string{"0.3"}, trials.Labels)
	assert.InDelta(t, want.Losses[3], trials.Columns[0].Values[0], 2e-4)
}

func TestCancellingStopsTheOptimiser(t *testing.T) {
	job, _ := referenceJob(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job.Report = func(progress sdk.Progress) {
		if progress.Stage == "fitting" {
			cancel()
		}
	}
	_, err := ngram{}.Fit(ctx, job)
	assert.ErrorIs(t, err, context.Canceled)
	assert.NoFileExists(t, filepath.Join(job.Artifact, modelFile))
}

func TestDataThatCannotTeachIsRefusedWithTheFix(t *testing.T) {
	examples := []sdk.Example{{Sample: sampleOf(0)}, {Sample: sampleOf(1), Class: 2}}
	_, err := ngram{}.Fit(t.Context(), newJob(t, []string{"a", "b"}, examples, examples))
	assert.ErrorContains(t, err, "lower min_documents")
	_, err = ngram{}.Fit(t.Context(), newJob(t, []string{"a", "b"}, examples[:1], examples))
	assert.ErrorContains(t, err, "fewer than two classes")
}

func TestADamagedModelIsRefused(t *testing.T) {
	job := newJob(t, nil, nil, nil)
	require.NoError(t, os.WriteFile(filepath.Join(job.Artifact, modelFile), []byte(`{"classes": [{}, {}]}`), 0o600))
	_, err := ngram{}.Score(t.Context(), sdk.ScoreJob{Job: job.Job})
	assert.ErrorContains(t, err, "delete its folder and repeat the run")
}

func TestDaysChoosesBetweenStockDaysAndSingleTexts(t *testing.T) {
	fields := []sdk.Field{sdk.Title, sdk.Body}
	for days, want := range map[int]sdk.Plan{
		7: {
			Fields: fields, Shape: sdk.Shape{Days: 7, PerDay: 5},
			Target: sdk.Target{Kind: sdk.ReturnTarget, Horizon: 5}, Aggregation: sdk.Aggregation{Kind: sdk.SameDay},
		},
		0: {
			Fields: fields,
			Target: sdk.Target{Kind: sdk.LabelOrReturn, Horizon: 5}, Aggregation: sdk.Aggregation{Kind: sdk.DecayedSum, Days: 30},
		},
	} {
		p := defaultParams()
		p.Days = days
		plan, err := ngram{}.Plan(t.Context(), encode(t, p), sdk.DeviceAuto)
		require.NoError(t, err)
		assert.Equal(t, want, plan)
	}
}

func BenchmarkFit20000Samples(b *testing.B) {
	job := plantedJob(b, 25000, 0.5)
	for b.Loop() {
		mustFit(b, job)
	}
}
