package api_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/ingest"
	"tidings/core/market"
)

// with returns a client whose requests carry a header.
func (c client) with(header, value string) client {
	next := c.handler
	c.handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set(header, value)
		next.ServeHTTP(w, r)
	})
	return c
}

func TestAnswersFollowTheLanguageAskedForAndLeaveTheNextOnesAlone(t *testing.T) {
	c := generatedWorkspace(t, t.TempDir())
	request := service.CompareRequest{Factors: []string{"size"}}
	english := call[figure.Sheet](c, "/api/compare", request)
	zh := c.with("Accept-Language", "zh-CN,zh;q=0.9")
	chinese := call[figure.Sheet](zh, "/api/compare", request)
	assert.Equal(t, "单因子测试：size", chinese.Title)
	assert.Equal(t, english.Charts[0].Series[0].Y, chinese.Charts[0].Series[0].Y)
	assert.Equal(t, english, call[figure.Sheet](c, "/api/compare", request))
	assert.Equal(t, "请至少选择一个因子", zh.refusal("/api/compare", service.CompareRequest{}))
}

func TestARiseIsRedInChinaAndGreenInTheUSUnlessTheReaderSays(t *testing.T) {
	c := generatedWorkspace(t, t.TempDir())
	highScores := func(c client) string {
		return call[figure.Sheet](c, "/api/events", service.EventsRequest{Factor: "size"}).Charts[0].Series[0].Color
	}
	assert.Equal(t, figure.RisingColor, highScores(c))
	assert.Equal(t, figure.FallingColor, highScores(c.with("Tidings-Rising", "green")))

	us, path := emptyWorkspace(t, t.TempDir(), nil).service, filepath.Join(t.TempDir(), "prices.csv")
	require.NoError(t, os.WriteFile(path, []byte("date,ticker,close\n2021-01-04,AAPL,10\n"), 0o600))
	_, err := us.Import(t.Context(), service.ImportRequest{Kind: "prices", Files: []string{path}, Options: ingest.Options{Market: market.US}})
	require.NoError(t, err)
	reader, err := us.Reader(t.Context(), figure.English, "")
	require.NoError(t, err)
	assert.EqualValues(t, "green", reader.Rising)
}
