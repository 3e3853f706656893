package study_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/study"
	"tidings/plugins/sdk"
)

const twoRuns = "[[run]]\nplugin = 'a'\n[[run]]\nplugin = 'b'\nparams = { epochs = 9, mode = 'slow' }\n"

func parse(file string) (study.Study, error) {
	return study.Parse("study.toml", []byte(file), study.Shared{Texts: "news"})
}

func TestASharedParameterReplacesOnlyItsOwnWhereThePluginHasIt(t *testing.T) {
	plugins := []sdk.Description{
		{Name: "a", Schema: json.RawMessage(`{"properties":{"epochs":{},"trees":{}}}`)},
		{Name: "b", Schema: json.RawMessage(`{"properties":{"epochs":{},"mode":{}}}`)},
		{Name: "c", Schema: json.RawMessage(`{"properties":{"width":{}}}`)},
	}
	s, err := parse(twoRuns)
	require.NoError(t, err)
	require.NoError(t, s.SetParams(map[string]any{"epochs": "1", "trees": "5"}, plugins))
	assert.Equal(t, map[string]any{"epochs": "1", "trees": "5"}, s.Runs[0].Params)
	assert.Equal(t, map[string]any{"epochs": "1", "mode": "slow"}, s.Runs[1].Params)
	assert.ErrorContains(t, s.SetParams(map[string]any{"width": "3"}, plugins), `no plugin of this study has a parameter "width"`)
}

func TestANameGoesToTheBlendAndBeforeItsMembers(t *testing.T) {
	s, err := parse(twoRuns + "[[blend]]\nname = 'both'\nfactors = ['a', 'b']")
	require.NoError(t, err)
	require.NoError(t, s.Rename("mine"))
	assert.Equal(t, []string{"mine-a", "mine-b"}, []string{s.Runs[0].Name, s.Runs[1].Name})
	assert.Equal(t, []study.BlendSpec{{Name: "mine", Factors: []string{"mine-a", "mine-b"}}}, s.Blends)
	assert.ErrorContains(t, s.Rename("a\tb"), "cannot be printed")
}

func TestABadBlendIsRefusedBeforeAnyRun(t *testing.T) {
	for blend, want := range map[string]string{
		"name = 'x'\nfactors = ['a', 'c']":                `blend 1: "c" is neither a run nor an earlier blend`,
		"name = 'a'\nfactors = ['a', 'b']":                `the name "a" is taken`,
		"name = 'x'\nfactors = ['a', 'b']\nweights = [1]": "2 factors but 1 weights",
		"factors = ['a', 'b']":                            "the name is empty",
	} {
		_, err := parse(twoRuns + "[[blend]]\n" + blend)
		assert.ErrorContains(t, err, want)
	}
}

func TestASentimentTableFollowsItsRunAndIsCheckedBeforeIt(t *testing.T) {
	s, err := parse(twoRuns + "[[sentiment]]\nrun = 'b'\nlags = 2\ngaps = 'drop'\nfrom = 2020-01-02")
	require.NoError(t, err)
	require.NoError(t, s.Rename("mine"))
	index := s.Indices[0]
	assert.Equal(t, []any{"mine-b", 2, "drop", "2020-01-02"}, []any{index.Run, index.Lags, index.Gaps, index.From})
	for table, want := range map[string]string{
		"run = 'c'":                `sentiment 1: "c" is not a run of this file`,
		"run = 'a'\ngaps = 'fill'": `--gaps "fill" is not one of`,
		"run = 'a'\nlag = 2":       "not a valid study file",
	} {
		_, err := parse(twoRuns + "[[sentiment]]\n" + table)
		assert.ErrorContains(t, err, want)
	}
}

func TestASentimentTableFollowsItsRunWhenTheBlendTakesThatRunsName(t *testing.T) {
	s, err := parse(twoRuns + "[[blend]]\nname = 'both'\nfactors = ['a', 'b']\n[[sentiment]]\nrun = 'b'")
	require.NoError(t, err)
	require.NoError(t, s.Rename("b"))
	assert.Equal(t, []string{"b", "b-b", "b-b"}, []string{s.Blends[0].Name, s.Runs[1].Name, s.Indices[0].Run})
}
