package wordvec

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/sdk"
)

const topics, wordsPerTopic = 7, 20

// topicTexts returns texts whose words mostly come from one topic. Word w is of topic w/wordsPerTopic.
func topicTexts() (words []string, texts [][]int32) {
	for word := range topics * wordsPerTopic {
		words = append(words, fmt.Sprint("w", word))
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		topic, text := random.Int32N(topics), make([]int32, random.IntN(16))
		for i := range text {
			if text[i] = topic*wordsPerTopic + random.Int32N(wordsPerTopic); random.IntN(4) == 0 {
				text[i] = random.Int32N(topics * wordsPerTopic)
			}
		}
		texts = append(texts, text)
	}
	return words, texts
}

func trainTopics(t *testing.T, seed int64) Vectors {
	words, texts := topicTexts()
	v, err := Train(t.Context(), words, texts, Options{Width: 18, Window: 5, Negatives: 5, Passes: 5, Seed: seed}, func(sdk.Progress) {})
	require.NoError(t, err)
	return v
}

func cosine(a, b []float32) float64 {
	var ab, aa, bb float32
	for i := range a {
		ab, aa, bb = ab+a[i]*b[i], aa+a[i]*a[i], bb+b[i]*b[i]
	}
	return float64(ab) / math.Sqrt(float64(aa*bb))
}

func TestEveryWordIsNearerToAllOfItsTopicThanToAnyOtherWord(t *testing.T) {
	v := trainTopics(t, 1)
	for word := range v.Words {
		furthestOwn, nearestOther := 1.0, -1.0
		for other := range v.Words {
			if c := cosine(v.Row(word), v.Row(other)); other/wordsPerTopic == word/wordsPerTopic {
				furthestOwn = min(furthestOwn, c)
			} else {
				nearestOther = max(nearestOther, c)
			}
		}
		require.Greater(t, furthestOwn, nearestOther, v.Words[word])
	}
}

// One core learns four blocks in step, and each of 16 learns one at a time.
func TestVectorsDependOnTheSeedAndNotOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := trainTopics(t, 1)
	runtime.GOMAXPROCS(16)
	assert.Equal(t, alone, trainTopics(t, 1))
	assert.NotEqual(t, alone, trainTopics(t, 2))
}

func TestTrainingEndsAtItsBudgetOrWhenCancelled(t *testing.T) {
	words, texts := topicTexts()
	o := Options{Width: 4, Window: 2, Negatives: 1, MaxWords: 9000}
	var last sdk.Progress
	_, err := Train(t.Context(), words, texts, o, func(progress sdk.Progress) { last = progress })
	require.NoError(t, err)
	assert.Equal(t, 9000, last.Done)

	ctx, cancel := context.WithCancel(t.Context())
	_, err = Train(ctx, words, texts, o, func(sdk.Progress) { cancel() })
	assert.ErrorIs(t, err, context.Canceled)
}

func TestStandardisedVectorsHaveNoMeanAndAMeanSquareOfOne(t *testing.T) {
	v := Vectors{Words: []string{"a", "b"}, Width: 2, Values: []float32{11, 7, 9, -7}}
	v.Standardise()
	assert.InDeltaSlice(t, []float32{0.2, 1.4, -0.2, -1.4}, v.Values, 1e-6)
}
