package api_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/sfnt"

	"tidings/app/api"
	"tidings/app/service"
	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/host"
	"tidings/core/study"
	"tidings/core/synth"
)

// client calls the API of a real service on a temporary workspace.
type client struct {
	t       *testing.T
	service *service.Service
	handler http.Handler
}

func emptyWorkspace(t *testing.T, pluginDir string, save api.Saver) client {
	s, err := service.Open(t.Context(), t.TempDir(), host.Host{Dirs: []string{pluginDir}})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.Close()) })
	files := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTeapot) })
	return client{t, s, api.Middleware(s, save)(files)}
}

func generatedWorkspace(t *testing.T, pluginDir string) client {
	c := emptyWorkspace(t, pluginDir, nil)
	config := synth.Demo()
	config.Stocks, config.Days = 50, 80
	require.NoError(t, c.service.Generate(t.Context(), config))
	return c
}

// send makes a GET request, or a POST if there is a body.
func (c client) send(path string, body any) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, path, nil)
	if body != nil {
		encoded, err := json.Marshal(body)
		require.NoError(c.t, err)
		request = httptest.NewRequest(http.MethodPost, path, bytes.NewReader(encoded))
	}
	response := httptest.NewRecorder()
	c.handler.ServeHTTP(response, request)
	return response
}

func decode[T any](c client, status int, path string, body any) (reply T) {
	c.t.Helper()
	response := c.send(path, body)
	require.Equal(c.t, status, response.Code, response.Body.String())
	require.NoError(c.t, json.Unmarshal(response.Body.Bytes(), &reply))
	return reply
}

func call[T any](c client, path string, body any) T {
	c.t.Helper()
	return decode[T](c, http.StatusOK, path, body)
}

func (c client) refusal(path string, body any) string {
	c.t.Helper()
	return decode[huma.ErrorModel](c, http.StatusUnprocessableEntity, path, body).Detail
}

func (c client) submit(plugin, name string) study.Job {
	return call[study.Job](c, "/api/jobs", study.Spec{Model: study.Model{Plugin: plugin}, Name: name, Texts: service.DemoTexts})
}

func (c client) await(job study.Job, state study.State) study.Job {
	c.t.Helper()
	for deadline := time.Now().Add(time.Minute); job.State != state; time.Sleep(10 * time.Millisecond) {
		require.True(c.t, time.Now().Before(deadline), "the job is %s, not %s: %s", job.State, state, job.Error)
		job = call[[]study.Job](c, "/api/jobs", nil)[job.ID-1]
	}
	return job
}

// scriptPlugin returns a folder with one executable that is not a working plugin.
func scriptPlugin(t *testing.T, name, script string) string {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "tidings-plugin-"+name), []byte("#!/bin/sh\n"+script), 0o755))
	return dir
}

func TestARunBecomesAFactorThatCanBeComparedAndExported(t *testing.T) {
	const name = "<b>利好</b>"
	plugins := t.TempDir()
	output, err := exec.Command("go", "build", "-o", filepath.Join(plugins, "tidings-plugin-lexicon"), "tidings/plugins/lexicon").CombinedOutput()
	require.NoError(t, err, string(output))
	c := generatedWorkspace(t, plugins)
	c.await(c.submit("lexicon", name), study.Done)

	workspace := call[api.Workspace](c, "/api/overview", nil)
	require.Len(t, workspace.Factors, 1)
	assert.Equal(t, name, workspace.Factors[0].Name)
	assert.True(t, workspace.Synthetic)

	request := service.CompareRequest{Factors: []string{name}, Options: evaluate.Options{Horizon: 5, Raw: true}}
	direct, err := c.service.Compare(t.Context(), request)
	require.NoError(t, err)
	sheet := call[figure.Sheet](c, "/api/compare", request)
	assert.Equal(t, direct.Sheet, sheet)

	report := call[api.Exported](c, "/api/export/report", api.ReportExport{Format: "html", Sheet: sheet})
	assert.Contains(t, string(report.Content), figure.Decimal(direct.Factors[0].RankIC.Mean, 4))

	c.await(c.submit("lexicon", name), study.Done)
	runs := call[[]api.Run](c, "/api/runs", nil)
	require.Len(t, runs, 2)
	assert.Equal(t, []bool{false, true}, []bool{runs[0].Replaced, runs[1].Replaced})
	assert.True(t, runs[0].Record.Started.After(runs[1].Record.Started))
}

func TestCancelStopsTheNamedJobAlone(t *testing.T) {
	c := generatedWorkspace(t, scriptPlugin(t, "slow", "exec sleep 3"))
	first, second := c.submit("slow", "first"), c.submit("slow", "second")
	call[api.Cancellation](c, "/api/jobs/cancel", api.Cancellation{ID: second.ID})
	c.await(second, study.Cancelled)
	assert.NotEmpty(t, c.await(first, study.Failed).Error)
}

func TestErrorsAreTheServicesOwnSentences(t *testing.T) {
	c := emptyWorkspace(t, t.TempDir(), nil)
	assert.Equal(t, "choose at least one factor", c.refusal("/api/compare", service.CompareRequest{}))
	assert.Equal(t, "there is no job 7", c.refusal("/api/jobs/cancel", api.Cancellation{ID: 7}))
	spec := study.Spec{Model: study.Model{Plugin: "lexicon"}, Texts: "news", TestMonths: -1}
	assert.Equal(t, spec.Check().Error(), c.refusal("/api/jobs", spec))
	assert.Empty(t, call[[]study.Job](c, "/api/jobs", nil))
}

func TestPluginsAreStartedOnceHoweverOftenTheyAreListed(t *testing.T) {
	dir := scriptPlugin(t, "broken", `echo started >>"$(dirname "$0")/starts"`)
	c := emptyWorkspace(t, dir, nil)
	for range 3 {
		plugins := call[[]host.Listing](c, "/api/plugins", nil)
		require.Len(t, plugins, 1)
		assert.NotEmpty(t, plugins[0].Problem)
	}
	starts, err := os.ReadFile(filepath.Join(dir, "starts"))
	require.NoError(t, err)
	assert.Equal(t, "started\n", string(starts))
}

func chartExport(format string) api.ChartExport {
	return api.ChartExport{Format: format, Chart: figure.Chart{
		ID: "ic", Title: "IC", Kind: figure.Lines, Unit: figure.Number, X: []string{"2024-01-02", "2024-01-03"},
		Series: []figure.Series{{Name: "a", Color: "#0072b2", Y: []*float64{nil, new(0.625)}}},
	}}
}

func TestAnExportDrawsTheChartThatWasSent(t *testing.T) {
	c := emptyWorkspace(t, t.TempDir(), nil)
	for format, mark := range map[string]string{"png": "\x89PNG", "svg": "<svg", "csv": "2024-01-03,0.625"} {
		exported := call[api.Exported](c, "/api/export/chart", chartExport(format))
		assert.Equal(t, "ic."+format, exported.Name)
		assert.Contains(t, string(exported.Content), mark)
	}
}

func TestAnExportMayCarrySeveralMegabytes(t *testing.T) {
	request := chartExport("csv")
	request.Chart.Note = string(bytes.Repeat([]byte("x"), 4<<20))
	assert.NotEmpty(t, call[api.Exported](emptyWorkspace(t, t.TempDir(), nil), "/api/export/chart", request).Content)
}

func TestWithASaverAnExportIsSavedAndNotDownloaded(t *testing.T) {
	var saved []byte
	path, failure := "chosen.csv", error(nil)
	c := emptyWorkspace(t, t.TempDir(), func(_ string, content []byte) (string, error) {
		saved = content
		return path, failure
	})
	assert.Equal(t, api.Exported{Name: "ic.csv", Path: "chosen.csv"}, call[api.Exported](c, "/api/export/chart", chartExport("csv")))
	assert.Contains(t, string(saved), "0.625")

	path = ""
	assert.Equal(t, api.Exported{Name: "ic.csv"}, call[api.Exported](c, "/api/export/chart", chartExport("csv")), "declined")

	failure = errors.New("the disk is full")
	assert.Equal(t, "the disk is full", c.refusal("/api/export/chart", chartExport("csv")))
}

func TestTheFontHasChineseGlyphs(t *testing.T) {
	font, err := sfnt.Parse(emptyWorkspace(t, t.TempDir(), nil).send("/api/font", nil).Body.Bytes())
	require.NoError(t, err)
	glyph, err := font.GlyphIndex(nil, '利')
	require.NoError(t, err)
	assert.NotZero(t, glyph)
}

func TestOnlyPathsOutsideTheAPIReachTheFiles(t *testing.T) {
	c := emptyWorkspace(t, t.TempDir(), nil)
	assert.Equal(t, http.StatusTeapot, c.send("/index.html", nil).Code)
	assert.Equal(t, http.StatusNotFound, c.send("/api/unknown", nil).Code)
}
