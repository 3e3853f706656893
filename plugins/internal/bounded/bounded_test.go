package bounded

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFileIsReadUpToItsLimitAndNoFurther(t *testing.T) {
	path := filepath.Join(t.TempDir(), "list.txt")
	require.NoError(t, os.WriteFile(path, make([]byte, 1<<20), 0o644))
	content, err := ReadFile(path, 1<<20)
	require.NoError(t, err)
	assert.Len(t, content, 1<<20)

	require.NoError(t, os.Truncate(path, 1<<20+1))
	_, err = ReadFile(path, 1<<20)
	require.ErrorContains(t, err, "list.txt is over the limit of 1 MiB")
	_, err = ReadFile(filepath.Dir(path), 1<<20)
	require.ErrorContains(t, err, "is not an ordinary file")
}

func TestAnArtifactCannotLeadOutOfItsFolder(t *testing.T) {
	outside, artifacts := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(outside, "model.json"), []byte("{}"), 0o644))
	_, err := ReadArtifact(outside, "model.json")
	require.NoError(t, err)

	require.NoError(t, os.Symlink(outside, filepath.Join(artifacts, "linked")))
	require.NoError(t, os.Mkdir(filepath.Join(artifacts, "holds a link"), 0o755))
	require.NoError(t, os.Symlink(filepath.Join(outside, "model.json"), filepath.Join(artifacts, "holds a link", "model.json")))
	for _, name := range []string{"linked", "linked/", "holds a link"} {
		_, err := ReadArtifact(artifacts+"/"+name, "model.json")
		assert.ErrorContains(t, err, "is a link", name)
	}
}
