package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/reports/reporttest"
	"tidings/plugins/internal/tone/tonetest"
	"tidings/plugins/sdk"
)

func TestContract(t *testing.T) { reporttest.Contract(t, newPlugin(), tonetest.Params{}) }

func write(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "cilin.txt")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestOnlyTheCilinsSynonymsAreJoinedAndPairsStayWithinAClause(t *testing.T) {
	plugin := newPlugin()
	path := write(t, "Aa01A01= 增加 攀升 上升\nAa01A02= 上升 登高\nAa01A03= 减少 下降\nBa01A01# 利润 成本\nBa01A02@ 点评\n")
	job := reporttest.Job(t, plugin, reporttest.Titles(1, 600, 1), tonetest.Params{"cilin": path})
	findings := tonetest.Fit(t, plugin, job)
	assert.Contains(t, findings["Synonym groups"].Note, "cilin.txt")
	require.Len(t, findings["Synonym groups"].Labels, 2)
	for _, name := range findings["Important bigrams"].Labels[:2] {
		assert.Regexp(t, "^(利润|成本) (增加|上升|减少|下降)$", name)
	}
	scores, err := plugin.Score(t.Context(), tonetest.Scoring(job, "利润增加", "利润大幅攀升", "利润，增加", "利润登高", "利润同比增加"))
	require.NoError(t, err)
	assert.Positive(t, scores[0].Value)
	assert.Equal(t, []sdk.Score{scores[0], {Abstain: true}, {Abstain: true}}, scores[1:4])
	assert.Greater(t, scores[4].Value, 0.5)
}

func TestWordVectorsJoinSynonymsButNotOpposites(t *testing.T) {
	plugin := newPlugin()
	f := tonetest.Fit(t, plugin, reporttest.Job(t, plugin, reporttest.Titles(1, 2000, 1), tonetest.Params{"similarity": 0.3}))["Synonym groups"]
	assert.Contains(t, f.Note, "word vectors")
	var groups []string
	for _, label := range f.Labels {
		groups = append(groups, strings.Join(slices.Sorted(strings.FieldsSeq(label)), " "))
		assert.NotRegexp(t, "利润|成本", label)
	}
	assert.Subset(t, groups, []string{"上升 增加", "下降 减少"})
}

func TestAFileThatIsNotTheCilinIsRefusedWithItsLine(t *testing.T) {
	for content, want := range map[string]string{"Aa01A01= 增加 上升\n利润,盈利\n": "cilin.txt, line 2", "Aa01A01# 利润 成本\n": "no class of synonyms"} {
		_, _, err := readCilin(write(t, content))
		assert.ErrorContains(t, err, want)
	}
}
