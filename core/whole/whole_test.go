package whole_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/whole"
)

func TestTheOldFileStandsAloneUntilTheNewIsComplete(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "factor.csv")
	holds := func(want string) {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, want, string(content))
		entries, _ := os.ReadDir(dir)
		assert.Len(t, entries, 1)
	}
	require.NoError(t, whole.WriteFile(path, []byte("old")))
	require.NoError(t, os.Chmod(path, 0o600))
	assert.EqualError(t, whole.Write(path, func(file *os.File) error {
		_, err := file.WriteString("half")
		if runtime.GOOS == "linux" {
			holds("old")
		}
		return errors.Join(err, errors.New("cut short"))
	}), "cut short")
	holds("old")
	require.NoError(t, whole.WriteFile(path, []byte("new")))
	holds("new")
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, info.Mode().Perm())

	assert.ErrorIs(t, whole.WriteFile(filepath.Join(dir, "absent", "file"), nil), os.ErrNotExist)
	require.NoError(t, os.Mkdir(filepath.Join(dir, "folder"), 0o700))
	assert.Error(t, whole.WriteFile(filepath.Join(dir, "folder"), nil))
	entries, _ := os.ReadDir(dir)
	assert.Len(t, entries, 2)
}
