package e2e_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/api"
	"tidings/app/service"
	"tidings/core/host"
	"tidings/core/study"
)

func TestBERTExplainsAnEditBesideAnotherRunAStockAndAMap(t *testing.T) {
	const good, bad = "📈Q3业绩大幅增长", "📈Q3业绩大幅下滑"
	w := newWorkspace(t)
	w.do("demo", "--data-only", "--stocks", "30", "--days", "200")
	record := w.run("bert", "--texts", "synthetic-news", "--preset", "scratch", "--train-months", "6", "--test-months", "6", "--param", "epochs=3", "--param", "precision=float32")
	w.run("lexicon", "--texts", "synthetic-news")

	before := ask[service.Explanation](w, "explain", "bert", "--text", good)
	assert.Equal(t, "integrated-gradients", before.Method)
	page := filepath.Join(t.TempDir(), "edit.html")
	after := ask[service.Explanation](w, "explain", "bert", "--text", bad, "--was", good, "--beside", "lexicon", "--method", "lime", "--param", "samples=100", "-o", page)
	assert.InDelta(t, *after.Score-*before.Score, *after.Edit.Change, 1e-5)
	assert.Equal(t, []any{"lime", "下滑", true}, []any{after.Beside.Method, after.Beside.Terms[0].Term, *after.Beside.Edit.Change < 0})
	html, err := os.ReadFile(page)
	require.NoError(t, err)
	assert.Contains(t, string(html), ">下滑</mark>")

	heads := ask[service.Explanation](w, "explain", "bert", "--text", good, "--method", "attention", "--param", "head=2", "--beside", "lexicon")
	assert.Equal(t, []string{"Attention in layer 2, by head 2", "contributions"}, []string{heads.Matrices[0].Name, heads.Beside.Method})
	assert.Contains(t, w.refusal("explain", "bert", "--text", good, "--method", "attention", "--param", "head=-1"), "head=-1 is not valid")
	assert.Contains(t, w.refusal("explain", "bert", "--text", good, "--param", "head=1"), "needs a --method")

	stock := ask[service.StockExplanation](w, "explain", "bert", "--ticker", w.export("scores", "bert")[1][1])
	assert.Empty(t, stock.Warnings)
	sample := stock.Samples[0]
	assert.InEpsilon(t, sample.Stored-sample.Base, *sample.Days[0].Weight, 0.01)

	all := ask[service.TextMap](w, "map", "bert", "--count", "5000")
	assert.Equal(t, record.Samples, len(all.Texts)+all.LeftOut.Of("repeats"))
	w.do("lock", record.Schedule[0].TestFrom)
	assert.Contains(t, w.refusal("map", "bert"), "in the period locked from")
}

func TestAPluginStaysWarmUntilItsProgramIsReplaced(t *testing.T) {
	w, folder := newWorkspace(t), t.TempDir()
	w.do("demo", "--data-only", "--stocks", "30", "--days", "200")
	w.run("lexicon", "--texts", "synthetic-news")
	starts, wrapper := filepath.Join(folder, "starts"), filepath.Join(folder, "tidings-plugin-lexicon")
	built, err := filepath.Abs(program + "-plugin-lexicon")
	require.NoError(t, err)
	script := []byte("#!/bin/sh\necho >>'" + starts + "'\nexec '" + built + "'\n")
	require.NoError(t, os.WriteFile(wrapper, script, 0o755))
	s, err := service.Open(t.Context(), w.dir, host.Host{Dirs: []string{folder}})
	require.NoError(t, err)
	defer s.Close()
	startsAfterAsking := func() int {
		_, err := s.Explain(t.Context(), service.ExplainRequest{FoldRequest: service.FoldRequest{Run: "lexicon"}, Question: study.Question{Text: "增长"}})
		require.NoError(t, err)
		lines, err := os.ReadFile(starts)
		require.NoError(t, err)
		return len(lines)
	}
	assert.Equal(t, []int{1, 1}, []int{startsAfterAsking(), startsAfterAsking()})
	require.NoError(t, os.WriteFile(wrapper, script, 0o755))
	assert.Equal(t, 2, startsAfterAsking())
}

func TestAnEditIsExplainedSoonerOnceWarmThroughTheAPI(t *testing.T) {
	folder := os.Getenv("TIDINGS_BERT_EXPLAINED")
	if folder == "" {
		t.Skip("run make bench-explain")
	}
	w := newWorkspace(t)
	w.do("demo", "--data-only", "--stocks", "30", "--days", "200")
	for model, headline := range map[string]string{"tiny-phrasebank": "Operating profit rose by %d percent in the third quarter", "base-chinese": "公司前三季度净利润同比增长%d%%，超出市场预期"} {
		w.run("bert", "--name", model, "--texts", "synthetic-news", "--text-share", "0.05", "--param", "finetune=false", "--param", "model="+filepath.Join(folder, model))
		s, err := service.Open(t.Context(), w.dir, host.Host{Dirs: []string{filepath.Dir(program)}})
		require.NoError(t, err)
		handler := api.Middleware(s, nil)(nil)
		timed := func(method string, figure int) time.Duration {
			body, err := json.Marshal(map[string]string{"run": model, "method": method, "text": fmt.Sprintf(headline, figure), "was": fmt.Sprintf(headline, 5)})
			require.NoError(t, err)
			answer, start := httptest.NewRecorder(), time.Now()
			handler.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/api/explain", bytes.NewReader(body)))
			require.Equal(t, http.StatusOK, answer.Code, answer.Body.String())
			return time.Since(start).Round(time.Millisecond)
		}
		median := func(method string) time.Duration {
			return slices.Sorted(slices.Values([]time.Duration{timed(method, 20), timed(method, 30), timed(method, 40)}))[1]
		}
		cold, warm := timed("gradient-norm", 10), median("gradient-norm")
		t.Logf("%s: gradient-norm %v at first, then %v; integrated-gradients %v", model, cold, warm, median("integrated-gradients"))
		assert.Less(t, warm, cold)
		require.NoError(t, s.Close())
	}
}
