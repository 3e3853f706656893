package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"tidings/plugins/internal/reports/reporttest"
	"tidings/plugins/internal/tone/tonetest"
	"tidings/plugins/sdk"
)

func TestContract(t *testing.T) { reporttest.Contract(t, newPlugin(), tonetest.Params{}) }

const own = "# 我自己的表达式，用于分析师报告的利润和成本\r\ntheme: mine\r\n+ 利润向好 = 利润.*(增加|上升)\r\n成本\r\n"

func write(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "mine.txt")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestAUsersFileIsReadInItsEncodingAndKeptWithTheModel(t *testing.T) {
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String(own)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(own)
	plugin := newPlugin()
	for _, content := range []string{own, "\ufeff" + own, gbk, wide} {
		path := write(t, content)
		job := reporttest.Job(t, plugin, reporttest.Titles(1, 400, 1), tonetest.Params{"expressions": path, "built_in": false})
		assert.Contains(t, tonetest.Fit(t, plugin, job)["Important expressions"].Labels, "利润向好")
		require.NoError(t, os.Remove(path))
		assert.Positive(t, tonetest.Values(t, plugin, job, "利润增加")[0])
	}
}

func TestThePlanRefusesABadLineAMissingFileAndNoExpression(t *testing.T) {
	plugin := newPlugin()
	for want, params := range map[string]tonetest.Params{
		"mine.txt, line 5":       {"expressions": write(t, own+"产能(投放\n")},
		"no such file":           {"expressions": "absent.txt"},
		"there is no expression": {"built_in": false},
	} {
		_, err := plugin.Plan(t.Context(), reporttest.Titles(1, 4, 1).Job(t, plugin, params).Params, sdk.DeviceCPU)
		assert.ErrorContains(t, err, want)
	}
}

func TestCoverageIsCountedByYearAndTheme(t *testing.T) {
	c := columns{{Theme: "orders", Sign: 1}, {Theme: "orders"}, {Theme: "risk", Sign: -1}}
	var examples []sdk.Example
	for document, day := range []int{364, 365, 365, 365, 729} { // the last day of 1970, and four of 1971
		examples = append(examples, sdk.Example{Sample: sdk.Sample{Items: []sdk.Item{{Document: document}}}, Day: day})
	}
	f := c.coverage([][]int32{{0}, {0, 1}, {1}, {2}, nil}, examples)[0]
	assert.Equal(t, []string{"reports", "any expression", "a directional one outside the risk paragraph", "theme orders", "theme risk"}, f.Labels)
	assert.Equal(t, []sdk.Column{{Name: "1970", Values: []float64{1, 1, 1, 1, 0}}, {Name: "1971", Values: []float64{4, 0.75, 0.25, 0.5, 0.25}}}, f.Columns)
}
