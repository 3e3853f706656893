package report_test

import (
	"bytes"
	"encoding/base64"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/net/html"
	"golang.org/x/text/encoding/simplifiedchinese"

	"tidings/core/report"
)

func missingFrom(t *testing.T, fontFile []byte, text string) string {
	t.Helper()
	font, err := sfnt.Parse(fontFile)
	require.NoError(t, err)
	return strings.Map(func(r rune) rune {
		if glyph, err := font.GlyphIndex(nil, r); err == nil && glyph != 0 {
			return -1
		}
		return r
	}, text)
}

func TestHTMLIsSelfContainedAndMarkupStaysText(t *testing.T) {
	const name = `</td><script>alert("甲")</script><img src=x>`
	sheet := comparison(30, name)
	sheet.Title = name
	document, err := html.Parse(bytes.NewReader(render(t, "html", sheet)))
	require.NoError(t, err)

	var texts []string
	images := 0
	for node := range document.Descendants() {
		if node.Type == html.TextNode {
			texts = append(texts, strings.TrimSpace(node.Data))
			continue
		}
		assert.NotContains(t, []string{"script", "link"}, node.Data)
		for _, attribute := range node.Attr {
			if attribute.Key == "src" {
				images++
				encoded, ok := strings.CutPrefix(attribute.Val, "data:image/svg+xml;base64,")
				require.True(t, ok)
				svg, err := base64.StdEncoding.DecodeString(encoded)
				require.NoError(t, err)
				assert.Contains(t, svgLines(t, svg), "SYNTHETIC DATA · 模拟数据")
			}
		}
	}
	assert.Equal(t, 4, images)
	assert.Subset(t, texts, []string{name, "Layers: " + name, "Figure 4", "Table 2", sheet.Warnings[1], "SYNTHETIC DATA · 模拟数据"})
}

func TestHTMLEmbedsOnlyTheCharactersItUses(t *testing.T) {
	match := regexp.MustCompile(`data:font/ttf;base64,([^"]+)`).FindSubmatch(render(t, "html", comparison(5, "词典情绪")))
	require.NotNil(t, match)
	font, err := base64.StdEncoding.DecodeString(strings.NewReplacer(`\2b `, "+", `\2f `, "/").Replace(string(match[1])))
	require.NoError(t, err)
	assert.Equal(t, "猫", missingFrom(t, font, "词典情绪模拟数据ρ猫"))
}

func TestFontCoversGBKAndUsualSymbols(t *testing.T) {
	var han strings.Builder
	encoder := simplifiedchinese.GBK.NewEncoder()
	for r := '\u4e00'; r <= '\u9fff'; r++ {
		if _, err := encoder.String(string(r)); err == nil {
			han.WriteRune(r)
		}
	}
	require.Greater(t, han.Len(), 3*20900)
	assert.Empty(t, missingFrom(t, report.Font(), han.String()+"Azé αβρσΔ −–—±×≤≥≈√∑²…→€¥‰□，。（）"))
}
