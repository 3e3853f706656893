package tone

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/terms"
	"tidings/plugins/internal/tone/tonetest"
	"tidings/plugins/sdk"
)

// wordCount scores a text by its number of known words.
type wordCount struct{ Words int }

func (m wordCount) Covers(words int) bool { return words == m.Words }

func (wordCount) Weigh(_ []int32, _ float64, contributions []float64) float64 {
	for i := range contributions {
		contributions[i] = 1
	}
	return 0
}

type counter struct{ Plugin[wordCount] }

func (*counter) Describe() sdk.Description {
	return sdk.Description{Schema: Schema(struct {
		Own int `json:"own"`
	}{})}
}

func (c *counter) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	d, err := c.Prepare(ctx, &job, terms.Count)
	if err != nil {
		return nil, err
	}
	return c.Conclude(job, d, Learned[wordCount]{Model: &wordCount{len(d.Vocabulary)}, Strengths: d.Train.X.Holding()})
}

func TestAUsersListsShapeTheVocabularyAndOutliveTheirFiles(t *testing.T) {
	plugin, folder := &counter{}, t.TempDir()
	dictionary, stopWords := filepath.Join(folder, "dictionary.txt"), filepath.Join(folder, "stop.txt")
	corpus := tonetest.Corpus{Titles: []string{"公司的商誉减值", "利润", "利润", "validation"}, Targets: []float64{-1, 1, 1, 1}}
	job := corpus.Job(t, plugin, tonetest.Params{"user_dictionary": dictionary, "stop_words_file": stopWords, "min_documents": 1})
	_, err := plugin.Plan(t.Context(), job.Params, "")
	assert.ErrorContains(t, err, "set user_dictionary to a text file")

	require.NoError(t, os.WriteFile(dictionary, []byte("商誉减值\n"), 0o644))
	require.NoError(t, os.WriteFile(stopWords, []byte("公司\n"), 0o644))
	plan, err := plugin.Plan(t.Context(), job.Params, "")
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{dictionary, stopWords}, slices.Concat(plan.Outside[0].Files, plan.Outside[1].Files))
	assert.Equal(t, []string{"利润", "商誉减值"}, tonetest.Fit(t, plugin, job)["Positive words"].Labels)

	require.NoError(t, os.Remove(dictionary))
	assert.Equal(t, []float64{2}, tonetest.Values(t, &counter{}, job, "商誉减值拖累利润"))

	require.NoError(t, os.WriteFile(filepath.Join(job.Artifact, artifactFile), []byte(`{"vocabulary": ["a"]}`), 0o644))
	_, err = plugin.Score(t.Context(), tonetest.Scoring(job, "a"))
	assert.ErrorContains(t, err, "is damaged")
}

func TestTheDailyCapDrawsByContentAndSeed(t *testing.T) {
	kept := func(seed int64, order []int) map[int][]string {
		job := sdk.FitJob{Seed: seed}
		for place, i := range order {
			job.Documents = append(job.Documents, sdk.Document{Title: fmt.Sprint(i)})
			job.Train = append(job.Train, sdk.Example{Sample: sdk.Sample{Items: []sdk.Item{{Document: place}}}, Day: i / 40})
		}
		byDay := map[int][]string{}
		for _, e := range capEachDay(job, 5) {
			byDay[e.Day] = append(byDay[e.Day], job.Documents[e.Document()].Title)
			slices.Sort(byDay[e.Day])
		}
		return byDay
	}
	random := rand.New(rand.NewPCG(1, 0))
	first := kept(1, random.Perm(83))
	assert.Equal(t, []int{40, 5, 3}, []int{len(first[0]), len(first[1]), len(first[2])}, "day 0 is undated, and day 2 has only three")
	assert.Equal(t, first, kept(1, random.Perm(83)))
	assert.Equal(t, first[1], kept(1, random.Perm(200))[1], "later texts changed the draw")
	assert.NotEqual(t, first[1], kept(2, random.Perm(83))[1])
}
