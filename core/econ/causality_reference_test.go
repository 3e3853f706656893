package econ_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/econ"
)

// causalityCase is written by bench/factors/causality_reference.py.
type causalityCase struct {
	Pair     [2][]float64
	Columns  [2]string
	Log      bool
	Options  econ.CausalityOptions
	Expected map[string]any
}

func causalityCases(t *testing.T, group string) map[string]causalityCase {
	t.Helper()
	data, err := os.ReadFile("testdata/causality.json")
	require.NoError(t, err)
	var groups map[string]map[string]causalityCase
	require.NoError(t, json.Unmarshal(data, &groups))
	require.NotEmpty(t, groups[group])
	return groups[group]
}

func (c causalityCase) check(t *testing.T) {
	result, err := causality(c.Pair[0], c.Pair[1], c.Options)
	require.NoError(t, err)
	data, err := json.Marshal(result)
	require.NoError(t, err)
	var got map[string]any
	require.NoError(t, json.Unmarshal(data, &got))
	assert.Equal(t, c.Expected["differenced"] == nil, result.Differenced == nil)
	t.Logf("largest relative difference: %.1e", compareTrees(t, "", c.Expected, got))
}

// compareTrees checks every value that want has, and returns the largest relative difference.
func compareTrees(t *testing.T, path string, want, got any) (worst float64) {
	switch want := want.(type) {
	case map[string]any:
		require.IsType(t, want, got, path)
		for key, value := range want {
			worst = max(worst, compareTrees(t, path+"."+key, value, got.(map[string]any)[key]))
		}
	case []any:
		require.Len(t, got, len(want), path)
		for i, value := range want {
			worst = max(worst, compareTrees(t, fmt.Sprintf("%s[%d]", path, i), value, got.([]any)[i]))
		}
	case float64:
		const nearZero = 1e-12
		require.IsType(t, want, got, path)
		worst = math.Abs(got.(float64)-want) / max(math.Abs(want), nearZero)
		assert.LessOrEqual(t, worst, 1e-6, "%s is %v, not %v", path, got, want)
	default:
		assert.Equal(t, want, got, path)
	}
	return worst
}

func TestCausalityMatchesStatsmodelsOnGeneratedSeries(t *testing.T) {
	for name, c := range causalityCases(t, "generated") {
		t.Run(name, c.check)
	}
}

func TestCausalityMatchesStatsmodelsOnCopper(t *testing.T) {
	dir := os.Getenv("TIDINGS_TEST_DATA")
	if dir == "" {
		t.Skip("set TIDINGS_TEST_DATA to test on real data")
	}
	file, err := os.Open(filepath.Join(dir, "futures/shfe_copper.csv"))
	require.NoError(t, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(t, err)
	for name, c := range causalityCases(t, "copper") {
		for i, column := range c.Columns {
			for _, row := range rows[1:] {
				value, err := strconv.ParseFloat(row[slices.Index(rows[0], column)], 64)
				require.NoError(t, err)
				if c.Log {
					value = math.Log(value)
				}
				c.Pair[i] = append(c.Pair[i], value)
			}
		}
		t.Run(name, c.check)
	}
}
