package wordvec

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func FuzzVectors(f *testing.F) {
	for _, seed := range []string{plain, packed, "3 3\n" + plain, gzipped(f, plain), "\ufeffup 1\n. . 2\n  3\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		vectors, err := read(t.Context(), strings.NewReader(content), int64(len(content)), []string{"up", "利润"})
		if err == nil {
			require.Positive(t, vectors.Width)
			require.Len(t, vectors.Values, len(vectors.Words)*vectors.Width)
			require.False(t, slices.ContainsFunc(vectors.Values, notFinite))
		}
	})
}

func TestFilesPastTheLimitsAreRefused(t *testing.T) {
	for cause, content := range map[string]string{
		"width 5000":               "1 5000\n",
		"over the limit of 4096":   "up" + strings.Repeat(" 1", 4097) + "\n",
		"word 4 is not text":       packed + strings.Repeat("x", 2<<20),
		"over 100 times its size":  gzipped(t, plain+strings.Repeat(strings.Repeat(" ", 999)+"\n", 8000)),
		"promises 999999999 words": "999999999 3\n" + plain,
	} {
		_, err := read(t.Context(), strings.NewReader(content), int64(len(content)), []string{"up"})
		assert.ErrorContains(t, err, cause)
	}
	path := filepath.Join(t.TempDir(), "vectors.txt")
	require.NoError(t, os.WriteFile(path, nil, 0o644))
	require.NoError(t, os.Truncate(path, 64<<30+1))
	_, err := Read(t.Context(), path, nil)
	assert.ErrorContains(t, err, "over the limit of 65536 MiB")
}
