package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/hub/weights"
)

func TestACheckpointCannotReachOutOfItsFolderOrAskForTooMuch(t *testing.T) {
	folder, outside := withoutDropout(t, headlines(32, 1, true)), filepath.Join(t.TempDir(), weights.SafetensorsFile)
	inside := filepath.Join(folder, weights.SafetensorsFile)
	refused := func(cause string) {
		_, err := offline(t).Score(t.Context(), scoreJob(t, defaultParams(), folder, "业绩增长"))
		require.ErrorContains(t, err, cause)
	}
	require.NoError(t, os.Rename(inside, outside))
	index := toJSON(t, map[string]any{"weight_map": map[string]string{wordEmbeddings: outside}})
	require.NoError(t, os.WriteFile(inside+".index.json", index, 0o644))
	refused("no such file as model.safetensors")

	require.NoError(t, os.Symlink(outside, inside))
	refused("is a link")

	require.NoError(t, os.Remove(inside))
	require.NoError(t, os.WriteFile(filepath.Join(folder, configFile), []byte(`{"num_hidden_layers": 1000000000}`), 0o644))
	refused("over the limit of 256")
}
