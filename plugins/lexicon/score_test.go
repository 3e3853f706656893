package main

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/plugins/sdk"
)

func encode(t require.TestingT, p params) json.RawMessage {
	raw, err := json.Marshal(p)
	require.NoError(t, err)
	return raw
}

func jobOf(t require.TestingT, p params, documents ...sdk.Document) sdk.ScoreJob {
	job := sdk.ScoreJob{Job: sdk.Job{Params: encode(t, p), Documents: documents, Report: func(sdk.Progress) {}}}
	for i := range documents {
		job.Samples = append(job.Samples, sdk.Sample{Items: []sdk.Item{{Document: i}}})
	}
	return job
}

// none stands for an abstention in assertScores.
const none = 99

func assertScores(t *testing.T, p params, want map[string]float64) {
	t.Helper()
	var documents []sdk.Document
	for title := range want {
		documents = append(documents, sdk.Document{Title: title})
	}
	scores, err := lexicon{}.Score(t.Context(), jobOf(t, p, documents...))
	require.NoError(t, err)
	for i, score := range scores {
		if score.Abstain {
			score.Value = none
		}
		assert.InDelta(t, want[documents[i].Title], score.Value, 1e-12, documents[i].Title)
	}
}

func TestTheScoreIsPositivesMinusNegativesOverBoth(t *testing.T) {
	assertScores(t, defaultParams(), map[string]float64{
		"营收增长，中标大项目，股东减持":             1.0 / 3,
		"Sales rose but margins fell": 0,
		"Tesla 大涨 after upgrade":      1,
		"召开股东大会":                      none,
		"":                            none,
	})
}

func TestTheLongestPhraseWins(t *testing.T) {
	assertScores(t, defaultParams(), map[string]float64{
		"上升": 1, "成本上升": -1, "亏损收窄": 1, "业绩不及预期": -1, "央行逆回购": none,
		"Best Buy sells": -1, "better-than-expected": 1, "consumer goods": none,
	})
}

func TestANegationReversesNearbyTermsOfItsOwnClause(t *testing.T) {
	assertScores(t, defaultParams(), map[string]float64{
		"未能扭亏":                      -1,
		"不存在违法违规":                   1,
		"不减持不质押":                    1,
		"并非没有增长":                    1,
		"未披露，增长":                    1,
		"未披露 增长":                    1,
		"未披露但增长":                    1,
		"未能实现1.5%增长":                -1,
		"未一二三四五六七增长":                -1,
		"未一二三四五六七八增长":               1,
		"not a b c good":            -1,
		"not a b c d good":          1,
		"not big but good":          1,
		"no. Growth":                1,
		"failed to win":             -1,
		"neither rose nor improved": -1,
	})
}

func TestWordsThatMerelyHoldANegationReverseNothing(t *testing.T) {
	assertScores(t, defaultParams(), map[string]float64{
		"不断增长": 1, "不仅增长": 1, "未来增长": 1, "无锡工厂投产": 1, "非常看好": 1, "扣非净利增长": 1,
		"不排除减持": -1, "不得不裁员": -1, "not only strong": 1, "notable growth": 1, "Nokia rose": 1,
	})
}

func TestContractionsNegateHoweverTheyWereTokenised(t *testing.T) {
	assertScores(t, defaultParams(), map[string]float64{
		"didn't beat": -1, "DIDN’T BEAT": -1, "$ aapl did n't beat URL": -1, "didn ' t beat": -1, "didnt beat": -1,
		"won't": none, "won": 1, "AT&T gains": 1,
	})
}

func TestEnglishMatchesWholeWordsAndTheirInflections(t *testing.T) {
	assertScores(t, defaultParams(), map[string]float64{
		"gains": 1, "surging": 1, "rallied": 1, "dropped": -1, "misses": -1, "cancelled": -1, "canceled": -1,
		"cuts forecasts": -1, "against": none, "mission": none, "bank": none, "wines": none, "wined": none,
	})
}

func TestNegationAndInflectionsCanBeTurnedOff(t *testing.T) {
	assertScores(t, params{BuiltIn: true}, map[string]float64{"未能扭亏": 1, "no gain": 1, "gains": none})
}

func TestTheBodyCountsAndTheTitlesNegationDoesNotReachIt(t *testing.T) {
	scores, err := lexicon{}.Score(t.Context(), jobOf(t, defaultParams(), sdk.Document{Title: "并没有", Body: "增长"}))
	require.NoError(t, err)
	assert.Equal(t, []sdk.Score{{Value: 1}}, scores)
}

func TestScoresStayWithinPlusAndMinusOne(t *testing.T) {
	p := defaultParams()
	p.WeightsFile = writeFile(t, "huge,1e308\ntiny,-0.1\n")
	dictionary, _, err := loadDictionary(encode(t, p))
	require.NoError(t, err)
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOf(rapid.SampledFrom([]string{"huge", "tiny", "not", "增长", "未", "，", "\xff"})).Draw(t, "words")
		total := dictionary.tally(strings.Join(words, " "))
		assert.InDelta(t, 0, total.weight, float64(total.terms))
	})
}

func TestACancelledJobStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := lexicon{}.Score(ctx, jobOf(t, defaultParams(), sdk.Document{Title: "增长"}))
	assert.ErrorIs(t, err, context.Canceled)
}

func BenchmarkScoreArticles(b *testing.B) {
	body := strings.Repeat("公司上半年营业收入同比增长12.5%，但海外业务未能扭亏，管理层表示将继续推进产能建设。", 10)
	documents := make([]sdk.Document, 10000)
	for i := range documents {
		documents[i].Title = body
	}
	job := jobOf(b, defaultParams(), documents...)
	b.SetBytes(int64(len(body) * len(documents)))
	for b.Loop() {
		_, err := lexicon{}.Score(b.Context(), job)
		require.NoError(b, err)
	}
}
