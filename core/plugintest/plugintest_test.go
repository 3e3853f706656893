package plugintest_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/plugintest"
	"tidings/core/study"
)

func check(t *testing.T, file string, patience time.Duration) plugintest.Report {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), file)
	require.NoError(t, os.Symlink(self, path))
	reports, err := plugintest.Tester{Log: func(string) {}, Patience: patience}.Test(t.Context(), study.Model{Plugin: path})
	require.NoError(t, err)
	require.Len(t, reports, 1)
	return reports[0]
}

func TestASoundPluginPassesEveryCheck(t *testing.T) {
	t.Parallel()
	for _, result := range check(t, "tidings-plugin-sound", 0).Results {
		assert.Equal(t, plugintest.Passed, result.Status, "%+v", result)
		assert.NotContains(t, result.Detail, ", but")
	}
}

func TestEachFaultFailsItsOwnCheckAndNoOther(t *testing.T) {
	for fault, want := range map[string]struct{ check, says string }{
		"prints":                 {"stdout", `printed "loading the model\n" before the handshake`},
		"never-serves":           {"start", "no licence file"},
		"no-version":             {"description", "no version"},
		"bad-default":            {"schema", "the default of size, 0, is not valid"},
		"bad-preset":             {"presets", "the preset large sets size to -1"},
		"takes-any-name":         {"refusals", "a parameter that it does not list"},
		"takes-any-value":        {"refusals", "lets size be any"},
		"bad-plan":               {"plan", `"yesterday" is not one of`},
		"ragged-finding":         {"fit", "1 values for 0 labels"},
		"drops-one":              {"answers", "199 scores for 200 samples"},
		"dropout":                {"same-scores", "in the same job again"},
		"carries-over":           {"order", "with the samples reversed"},
		"scales-by-batch":        {"batches", "in a job of"},
		"divides-by-zero":        {"odd-texts", "scored NaN"},
		"crashes-on-long":        {"odd-texts", "index out of range"},
		"cannot-train-on-empty":  {"odd-texts", "among those that train"},
		"counts-bytes":           {"explanations", "at characters 0 to"},
		"does-not-add-up":        {"explanations", "contributions that add up to"},
		"explains-another-score": {"explanations", "its explanation says"},
		"model-in-memory":        {"fresh-process", "and 0 in a new process"},
		"model-in-cache":         {"fresh-process", "no such file"},
		"unseeded":               {"same-fit", "after a second fit"},
		"exits-when-cancelled":   {"cancellation", "exit status 1"},
		"hangs-when-cancelled":   {"cancellation", "did not answer the next"},
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			report := check(t, "tidings-plugin-"+fault, map[string]time.Duration{"hangs-when-cancelled": time.Millisecond}[fault])
			require.Equal(t, []string{want.check}, report.Failures(), "%+v", report)
			result := report.Results[slices.IndexFunc(report.Results, func(r plugintest.Result) bool { return r.Check == want.check })]
			assert.Contains(t, result.Detail, want.says)
			assert.NotEmpty(t, result.Remedy)
		})
	}
}

func TestAProgramThatNoHostWouldFindIsToldItsName(t *testing.T) {
	t.Parallel()
	report := check(t, "mine", 0)
	require.Equal(t, []string{"description"}, report.Failures())
	assert.Contains(t, report.Results[2].Detail, "name it tidings-plugin-mine")
}
