package e2e_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The expected values are from bench/factors/factor_reference.py.

func TestAGeneratedMarketAgreesWithAlphalensAndStatsmodels(t *testing.T) {
	source, w := newWorkspace(t), newWorkspace(t)
	source.do("demo", "--data-only", "--stocks", "120", "--days", "400", "--news", "0.001")
	w.load("prices", writeCSV(t, source.export("prices")))
	w.load("securities", "testdata/securities.csv")
	w.load("members", "testdata/members.csv")
	w.matches("testdata/generated.jsonl")
}

func TestRealPricesAgreeWithAlphalensAndStatsmodels(t *testing.T) {
	w := newWorkspace(t)
	// The references take the closes as they are, so the joins inside the file are not to be mended.
	w.load("prices", realFile(t, "ashare/prices.parquet"), "--column", "close=close", "--column", "adj_close=close")
	w.load("securities", realFile(t, "ashare/stock_basic.csv"))
	w.load("members", realFile(t, "ashare/csi300_members.csv"), "--name", "members")
	w.matches("testdata/ashare.jsonl")
}

// matches runs each command of a file, and checks the part of its JSON that the file gives.
func (w workspace) matches(path string) {
	data, err := os.ReadFile(path)
	require.NoError(w.t, err)
	require.NotEmpty(w.t, data)
	for line := range strings.Lines(string(data)) {
		var c struct {
			Command  string
			Expected map[string]any
		}
		require.NoError(w.t, json.Unmarshal([]byte(line), &c))
		require.NotEmpty(w.t, c.Expected)
		assertHolds(w.t, c.Command+": ", c.Expected, ask[any](w, strings.Fields(c.Command)...))
	}
}

func assertHolds(t *testing.T, path string, want, got any) {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, part := range want {
			assertHolds(t, path+"."+key, part, object[key])
		}
	case []any:
		if list, _ := got.([]any); assert.Len(t, list, len(want), path) {
			for i, part := range want {
				assertHolds(t, fmt.Sprintf("%s[%d]", path, i), part, list[i])
			}
		}
	case float64:
		assert.InDelta(t, want, got, 1e-9, path)
	default:
		assert.Equal(t, want, got, path)
	}
}
