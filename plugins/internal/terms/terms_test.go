package terms_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/segment"
	"tidings/plugins/internal/terms"
	"tidings/plugins/sdk"
)

// read returns the words of each title, joined by spaces, and how many titles had to be segmented.
func read(t *testing.T, reader *terms.Reader, cache string, dictionary []segment.Entry, titles ...string) (words []string, segmented int) {
	job := sdk.Job{Cache: cache, Report: func(p sdk.Progress) { segmented = p.Done }}
	for _, title := range titles {
		job.Documents = append(job.Documents, sdk.Document{Title: title})
	}
	corpus, err := reader.Read(t.Context(), job, dictionary)
	assert.NoError(t, err)
	for _, text := range corpus.Texts {
		var spellings []string
		for _, word := range text {
			spellings = append(spellings, corpus.Words[word])
		}
		words = append(words, strings.Join(spellings, " "))
	}
	return words, segmented
}

func TestATextIsSegmentedOnceForEachDictionary(t *testing.T) {
	cache, reader := t.TempDir(), &terms.Reader{}
	words, segmented := read(t, reader, cache, nil, "商誉减值30%！", "", "Profit UP, up", "商誉减值30%！")
	assert.Equal(t, []string{"商誉 减值", "", "profit up up", "商誉 减值"}, words)
	assert.Equal(t, 3, segmented)

	words, segmented = read(t, &terms.Reader{}, cache, nil, "利润增长", "Profit UP, up", "", "商誉减值30%！")
	assert.Equal(t, []string{"利润 增长", "profit up up", "", "商誉 减值"}, words)
	assert.Equal(t, 1, segmented)

	words, segmented = read(t, reader, cache, []segment.Entry{{Word: "商誉减值"}}, "商誉减值30%！")
	assert.Equal(t, []string{"商誉减值"}, words)
	assert.Equal(t, 1, segmented)
}

func TestAFewTextsNeitherSearchNorAddToALargeCache(t *testing.T) {
	cache, reader, titles := t.TempDir(), &terms.Reader{}, make([]string, 20*1024)
	for i := range titles {
		titles[i] = fmt.Sprintf("w%d", i)
	}
	read(t, reader, cache, nil, titles...)
	words, segmented := read(t, reader, cache, nil, "w7", "new")
	assert.Equal(t, []string{"w7", "new"}, words)
	assert.Equal(t, 2, segmented)

	_, segmented = read(t, reader, cache, nil, append(titles, "new")...)
	assert.Equal(t, 1, segmented)
}

func TestADamagedCacheIsMendedAndChangesNoWord(t *testing.T) {
	reader := &terms.Reader{}
	for name, damage := range map[string]func([]byte) []byte{
		"empty":     func([]byte) []byte { return nil },
		"cut short": func(b []byte) []byte { return b[:len(b)-3] },
		"altered":   func(b []byte) []byte { return []byte(strings.Replace(string(b), "rose", "fell", 1)) },
	} {
		cache := t.TempDir()
		read(t, reader, cache, nil, "sales rose", "costs")
		files, _ := filepath.Glob(filepath.Join(cache, "*", "*", "*"))
		require.Len(t, files, 1)
		content, err := os.ReadFile(files[0])
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(files[0], damage(content), 0o644))
		for _, want := range []int{1, 0} {
			words, segmented := read(t, reader, cache, nil, "sales rose")
			assert.Equal(t, []string{"sales rose"}, words, name)
			assert.Equal(t, want, segmented, name)
		}
	}
}

func TestACacheThatCannotBeWrittenOnlyCostsTime(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o644))
	words, _ := read(t, &terms.Reader{}, file, nil, "sales rose")
	assert.Equal(t, []string{"sales rose"}, words)
}

func TestReadersMayShareACacheAtOnce(t *testing.T) {
	cache, titles := t.TempDir(), make([]string, 5000)
	for i := range titles {
		titles[i] = fmt.Sprintf("w%d w%d", i, i%300)
	}
	var readers sync.WaitGroup
	for _, first := range []int{0, 0, 700} {
		readers.Go(func() {
			reader := &terms.Reader{}
			for range 3 {
				words, _ := read(t, reader, cache, nil, titles[first:]...)
				assert.Equal(t, titles[first:], words)
			}
		})
	}
	readers.Wait()
}

func TestTheVocabularyCountsEachGivenDocumentOnce(t *testing.T) {
	corpus := terms.Corpus{
		Words: []string{"the", "loss", "gain", "rare", "later", "common"},
		Texts: [][]int32{{0, 1, 2, 5, 3, 3}, {0, 2, 1, 5}, {5}, {4}, {4}},
	}
	training, stop := []int{0, 1, 2, 0}, map[string]bool{"the": true}
	assert.Equal(t, []string{"common", "gain", "loss"}, corpus.Vocabulary(training, stop, 2, 10))
	assert.Equal(t, []string{"common", "gain"}, corpus.Vocabulary(training, stop, 1, 2))
}

func TestStopWordsAreSpelledAsWordsAre(t *testing.T) {
	words := map[string]bool{}
	require.NoError(t, terms.ParseStopWords(words, "", "# not these\r公告，Ａ股\rIsn't\n"))
	assert.Equal(t, map[string]bool{"公告": true, "a股": true, "isn": true, "t": true}, words)
}
