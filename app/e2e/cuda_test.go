package e2e_test

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/host"
	"tidings/core/study"
)

func TestOnAGPUEveryPluginFindsThePlantedSignalAndExplainsItsScores(t *testing.T) {
	listed := slices.DeleteFunc(ask[[]host.Listing](newWorkspace(t), "plugins"), func(p host.Listing) bool { return !slices.Contains(p.Devices, "cuda") })
	if os.Getenv("TIDINGS_REQUIRE_GPU") != "" {
		for _, name := range []string{"bert", "han", "rpnn", "rptf", "rprf", "rpbf"} {
			assert.True(t, slices.ContainsFunc(listed, func(p host.Listing) bool { return p.Name == name }), "%s sees no GPU", name)
		}
	}
	if len(listed) == 0 {
		t.Skip("no plugin sees a GPU")
	}
	for _, plugin := range listed {
		t.Run(plugin.Name, func(t *testing.T) {
			var kind []string
			if slices.Contains(reportPlugins(), plugin.Name) {
				kind = []string{"--reports"}
			}
			run := func(m world, device, want string) (workspace, float64) {
				w := m.open(t)
				record := w.run(append(plugins()[plugin.Name], "--device", device)...)
				require.Equal(t, want, record.Device)
				ic := w.evaluate(plugin.Name, "--horizon", "5").RankIC
				t.Logf("Rank IC %.3f (t %.1f) on %s in %s, in %.1f s", *ic.Mean, *ic.T, record.Device, record.Precision, record.Seconds)
				return w, *ic.T
			}
			signal := generate(t, "150", "2", "1", kind...)
			run(signal, "cpu", "cpu") // for its time
			planted, found := run(signal, "auto", "cuda")
			assert.Greater(t, found, 4.0)
			assert.Empty(t, ask[study.StockExplanation](planted, "explain", plugin.Name, "--ticker", "600000.SH").Warnings)
			_, nothing := run(generate(t, "100", "0", "2", kind...), "auto", "cuda")
			assert.InDelta(t, 0, nothing, 3)
		})
	}
}
