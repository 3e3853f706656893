package wordvec

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	plain = "利润 1 -2 0.5\nother 0 0 0\nup 2.5e-1 4 -1\n"
	// The same vectors in little-endian float32, as gensim writes them.
	packed = "3 3\n利润 \x00\x00\x80\x3f\x00\x00\x00\xc0\x00\x00\x00\x3f" + "other \x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" +
		"up \x00\x00\x80\x3e\x00\x00\x80\x40\x00\x00\x80\xbf"
)

func gzipped(t testing.TB, content string) string {
	var buffer bytes.Buffer
	writer := gzip.NewWriter(&buffer)
	_, err := writer.Write([]byte(content))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return buffer.String()
}

func readContent(t *testing.T, content string) (Vectors, error) {
	path := filepath.Join(t.TempDir(), "vectors")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	return Read(t.Context(), path, []string{"up", "absent", "利润"})
}

func TestEveryUsualLayoutGivesTheSameVectors(t *testing.T) {
	for name, content := range map[string]string{
		"GloVe":                   plain,
		"word2vec's text":         "3 3\n" + strings.ReplaceAll(plain, "\n", " \n"),
		"Windows":                 "\ufeff3 3\r\n" + strings.ReplaceAll(plain, "\n", "\r\n") + "\r\n",
		"BOM without a header":    "\ufeff" + plain,
		"tabs":                    strings.ReplaceAll(plain, " ", "\t"),
		"no last line break":      strings.TrimSpace(plain),
		"words with spaces":       plain + ". . . 1 1 1\nat up 9 9 9\n\u3000 1 1 1\n  1 1 1\n",
		"a number as first word":  "2018 1 1 1\n" + plain,
		"capitals beside a word":  "Up 9 9 9\n" + plain + "UP 9 9 9\n",
		"capitals alone":          strings.Replace(plain, "up", "Up", 1) + "UP 9 9 9\n",
		"a word cut by word2vec":  plain + "利\xe6 1 1 1\n",
		"gensim's binary":         packed,
		"word2vec's binary":       strings.NewReplacer("other", "\nother", "up", "\nup").Replace(packed) + "\n",
		"gzipped text":            gzipped(t, "\ufeff"+plain),
		"gzipped binary":          gzipped(t, packed),
		"binary that looks plain": "4" + strings.Replace(packed[1:], "利润", "a 5\n\x80\x3f\x00\x00\x00\x00\x00\x00\x00\x00利润", 1),
	} {
		v, err := readContent(t, content)
		require.NoError(t, err, name)
		assert.Equal(t, Vectors{[]string{"up", "利润"}, 3, []float32{0.25, 4, -1, 1, -2, 0.5}}, v, name)
	}
}

func TestADamagedFileIsRefusedWithItsCause(t *testing.T) {
	for content, cause := range map[string]string{
		"":                                     "holds no vectors",
		"5 3\n" + plain:                        "promises 5 words and there are 3: the file is cut short",
		"2 3\n" + plain:                        "promises 2 words and there are 3",
		"3 0\n" + plain:                        "width 0",
		plain + "down 1 2":                     "line 4 ends after 2 of 3 numbers: the file is cut short",
		"3 4\n" + plain:                        "line 2 has 3 numbers, but the file's width is 4",
		"3 2\n" + plain:                        "line 2 has 3 numbers, but the file's width is 2",
		plain + "down 1 2\n" + plain:           "line 4 has 2 numbers, but the file's width is 3",
		"3 2" + packed[3:]:                     "header's width of 2",
		"3 4" + packed[3:]:                     "header's",
		packed[4:]:                             "binary one with a header",
		plain + "up 1 x 3\n":                   `line 4 has "x" where a number should be`,
		plain + "up 1 nan 3\n":                 `"up" is not finite`,
		"\xc0\xfb\xc8\xf3 1 2 3\n":             "not UTF-8",
		"\xff\xfeu\x00p\x00":                   "UTF-16",
		"PK\x03\x04":                           "unpack it",
		"\x80\x04\x95":                         "save_word2vec_format",
		"version https://git-lfs.github.com\n": "neither a header nor a word followed by numbers",
	} {
		_, err := readContent(t, content)
		assert.ErrorContains(t, err, cause, "%q", content)
	}
}

func TestABinaryOrGzippedFileCutAnywhereIsRefused(t *testing.T) {
	for _, whole := range []string{packed, gzipped(t, plain)} {
		for length := len("3 3\n"); length < len(whole); length++ {
			_, err := readContent(t, whole[:length])
			assert.ErrorContains(t, err, "cut short", "%q", whole[:length])
		}
	}
}
