//go:build long

package e2e_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/plugintest"
)

func TestEveryBuiltInPluginKeepsTheContract(t *testing.T) {
	small := map[string][]string{
		"bert": {"--preset", "scratch", "--param", "epochs=1"}, "han": {"--preset", "small", "--param", "epochs=2", "--param", "vector_passes=5"},
		"w2v-forest": {"--param", "width=32", "--param", "trees=30"}, "w2v-svm": {"--param", "width=32", "--param", "landmarks=128"},
	}
	for _, plugin := range ask[[]struct{ Name string }](newWorkspace(t), "plugins") {
		t.Run(plugin.Name, func(t *testing.T) {
			for _, result := range ask[[]plugintest.Report](newWorkspace(t), append([]string{"plugins", "check", plugin.Name}, small[plugin.Name]...)...)[0].Results {
				assert.NotContains(t, result.Detail, "show little")
			}
		})
	}
}
