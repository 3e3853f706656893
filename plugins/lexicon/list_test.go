package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/sdk"
)

func writeFile(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "terms.txt")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func planError(t *testing.T, p params) error {
	_, err := lexicon{}.Plan(t.Context(), encode(t, p), sdk.DeviceAuto)
	return err
}

func TestUserListsExtendOverrideOrReplaceTheBuiltInTerms(t *testing.T) {
	p := defaultParams()
	p.PositiveFile = writeFile(t, "\ufeff真香\r\n\r\n# slang\r\nMOON\r\n🚀\r\nmoon")
	p.NegativeFile = writeFile(t, "gain\n")
	assertScores(t, p, map[string]float64{"真香": 1, "mooning": 1, "🚀": 1, "gains": -1, "增长": 1, "slang": none})
	p.BuiltIn = false
	assertScores(t, p, map[string]float64{"真香": 1, "增长": none, "不真香": -1, "不断真香": 1})
}

func TestWeightsAreAveragedAndScaledByTheLargest(t *testing.T) {
	p := defaultParams()
	p.WeightsFile = writeFile(t, "stellar,4\nso so\t-1\n\"meh\", -2\n增长 0\n")
	assertScores(t, p, map[string]float64{
		"stellar": 1, "so so": -0.25, "stellar, meh": (4.0 - 2) / 2 / 4, "not meh": 0.5, "增长": none, "盈利": 0.25,
	})
}

func TestThePlanNamesEveryListAndGivesAbsolutePaths(t *testing.T) {
	path := writeFile(t, "真香\n")
	t.Chdir(filepath.Dir(path))
	p := defaultParams()
	p.PositiveFile = "terms.txt"
	plan, err := lexicon{}.Plan(t.Context(), encode(t, p), sdk.DeviceAuto)
	require.NoError(t, err)
	require.Len(t, plan.Outside, 3)
	assert.Contains(t, plan.Outside[0].Name, "built-in Chinese")
	assert.Equal(t, sdk.Resource{Kind: "lexicon", Name: "terms.txt", Files: []string{path}}, plan.Outside[2])
	assert.Equal(t, []sdk.Field{sdk.Title, sdk.Body}, plan.Fields)
	assert.Equal(t, sdk.Aggregation{Kind: sdk.DecayedSum, Days: 30}, plan.Aggregation)
}

func TestABadListIsRefusedWithItsLineAndTheFix(t *testing.T) {
	for name, c := range map[string]struct {
		hasWeights          bool
		content, place, fix string
	}{
		"GBK":              {false, "gain\n\xd4\xf6\xb3\xa4\n", "line 2", "UTF-8"},
		"UTF-16":           {false, "g\x00o\x00\n\x00", "line 1", "UTF-8"},
		"empty":            {false, "# nothing\n\n", "holds no terms", "one a line"},
		"weights as terms": {false, "gain,1\n", "line 1", "weights_file"},
		"a row of terms":   {false, "a\nb\ngain,win\n", "line 3", "one term a line"},
		"a heading":        {true, "word,weight\ngain,1\n", "line 1", "start a heading with #"},
		"not a number":     {true, "gain,1\nloss,NaN\n", "line 2", "a term and a number"},
		"no term":          {true, "gain,1\n,2\n", "line 2", "delete the line"},
		"extra columns":    {true, "gain,1,0.5\n", "line 1", "one term a line"},
	} {
		t.Run(name, func(t *testing.T) {
			p, path := defaultParams(), writeFile(t, c.content)
			if c.hasWeights {
				p.WeightsFile = path
			} else {
				p.PositiveFile = path
			}
			for _, part := range []string{path, c.place, c.fix} {
				assert.ErrorContains(t, planError(t, p), part)
			}
		})
	}
}

func TestATermListedWithDifferentWeightsTakesTheirMean(t *testing.T) {
	assertScores(t, params{
		PositiveFile: writeFile(t, "cheap\ncheap\nfine\n"),
		NegativeFile: writeFile(t, "dear\nCheap\n"),
		WeightsFile:  writeFile(t, "fine,0.5\n"),
	}, map[string]float64{"cheap": none, "fine": 0.75, "dear": -1})
}

func TestNoBuiltInPhraseIsListedTwice(t *testing.T) {
	entries, err := readBuiltInLists(true)
	require.NoError(t, err)
	seen := map[string]bool{}
	for _, e := range entries {
		assert.False(t, seen[e.phrase], e.phrase)
		seen[e.phrase] = true
	}
}

func TestAMissingFileOrNoTermsAtAllIsRefused(t *testing.T) {
	assert.ErrorContains(t, planError(t, params{NegativeFile: filepath.Join(t.TempDir(), "absent")}), "set negative_file")
	assert.ErrorContains(t, planError(t, params{}), "turn built_in on")
}
