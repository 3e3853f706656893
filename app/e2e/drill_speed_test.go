//go:build unix

package e2e_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tidings/app/api"
	"tidings/app/service"
	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/figure"
)

// TestTheSpeedOfEachClick reports the API's times on a large workspace with five runs or more.
func TestTheSpeedOfEachClick(t *testing.T) {
	dir := os.Getenv("TIDINGS_DRILL_WORKSPACE")
	if dir == "" {
		t.Skip("name a workspace in TIDINGS_DRILL_WORKSPACE")
	}
	s := workspace{t: t, dir: dir}.serve()
	require.NoError(t, s.IndexTexts(t.Context()))
	handler := api.Middleware(s, nil)(nil)
	overview, err := s.Overview(t.Context())
	require.NoError(t, err)
	var five service.CompareRequest
	for _, f := range overview.Factors[:5] {
		five.Factors = append(five.Factors, f.Name)
	}
	post := func(path string, request any) (answer struct {
		Sheet    figure.Sheet
		Readings []service.ReadingRequest
	}) {
		body, err := json.Marshal(request)
		require.NoError(t, err)
		reply := httptest.NewRecorder()
		handler.ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "/api/drill/"+path, bytes.NewReader(body)))
		require.Equal(t, http.StatusOK, reply.Code, reply.Body.String())
		require.NoError(t, json.Unmarshal(reply.Body.Bytes(), &answer))
		return answer
	}
	const clicks = 10
	timed := func(name string, click func(i int)) {
		var wall, processor []time.Duration
		for i := range clicks {
			began, used := time.Now(), processorTime(t)
			click(i)
			wall, processor = append(wall, time.Since(began).Round(time.Millisecond)), append(processor, (processorTime(t)-used).Round(time.Millisecond))
		}
		median := func(times []time.Duration) time.Duration {
			return slices.Sorted(slices.Values(times[1:]))[len(times)/2-1]
		}
		t.Logf("%-16s first %v (CPU %v); later, median %v (CPU %v), slowest CPU %v", name, wall[0], processor[0], median(wall), median(processor), slices.Max(processor[1:]))
	}
	last, err := time.Parse(time.DateOnly, overview.Prices.To)
	require.NoError(t, err)
	day := func(r service.CompareRequest, i int) service.DayRequest {
		return service.DayRequest{CompareRequest: r, Date: last.AddDate(0, 0, -60-overview.Prices.Days/clicks*i).Format(time.DateOnly)}
	}
	other := five
	other.Horizon = 5
	post("ranked", day(other, 0)) // loads the data, as the comparison behind the panel has

	stocks, texts, questions := make([]figure.Link, clicks), make([]figure.Link, clicks), make([]service.ReadingRequest, clicks)
	timed("Rank IC", func(i int) { stocks[i] = post("ranked", day(five, i)).Sheet.Summary[1].Links[0] })
	timed("layer", func(i int) { post("traded", service.TradedDayRequest{DayRequest: day(five, i), Shared: true}) })
	topK := service.CompareRequest{Factors: five.Factors[:1], Options: evaluate.Options{Trading: backtest.Options{Strategy: backtest.StrategyTopK}}}
	timed("TopK", func(i int) { post("traded", service.TradedDayRequest{DayRequest: day(topK, i)}) })
	timed("stock", func(i int) {
		texts[i] = post("stock", service.StoryRequest{Ticker: stocks[i].Ticker, Date: stocks[i].Date, Factors: five.Factors}).Sheet.Summary[0].Links[0]
	})
	timed("text", func(i int) {
		questions[i] = post("text", service.ItemRequest{Document: texts[i].Document, Ticker: texts[i].Ticker, Factors: five.Factors}).Readings[0]
	})
	timed("words", func(i int) { post("reading", questions[i]) })
	timed("disagreements", func(int) {
		post("disagree", service.DisputesRequest{CompareRequest: service.CompareRequest{Factors: five.Factors[:2]}})
	})
}

func processorTime(t *testing.T) time.Duration {
	var usage syscall.Rusage
	require.NoError(t, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
