package host_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/locale"
)

func TestAPluginThatLacksALibrarySaysHowToGetItAndHidesNoOther(t *testing.T) {
	h := puppetHost(t)
	for name, content := range map[string]string{
		"trees":         "#!/bin/sh\necho \"$0: error while loading shared libraries: /opt/lib/libxgboost.so: file too short\" >&2\nexit 127\n",
		"bert.missing":  "libtorch\n",
		"alias.missing": "libtorch\n", // puppet serves this name
	} {
		require.NoError(t, os.WriteFile(filepath.Join(h.Dirs[1], "tidings-plugin-"+name), []byte(content), 0o700))
	}
	listings := h.List(t.Context())
	require.Len(t, listings, 4)
	alias, bert, puppet, trees := listings[0], listings[1], listings[2], listings[3]
	assert.Empty(t, alias.Problem+puppet.Problem)
	assert.Contains(t, bert.Problem, "bert was not built, since libtorch could not be installed; run make again")
	assert.Contains(t, trees.Problem, "the library libxgboost.so is missing or damaged; install its package or archive again")
	assert.Empty(t, locale.Missing(listings[1:2], "bert", "libtorch"))

	for name, problem := range map[string]string{"bert": bert.Problem, "trees": trees.Problem} {
		_, err := h.Start(t.Context(), name, ignore)
		assert.EqualError(t, err, problem)
	}
}
