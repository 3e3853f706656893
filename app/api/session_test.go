package api_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/api"
	"tidings/app/preferences"
	"tidings/app/service"
	"tidings/core/host"
	"tidings/core/locale"
	"tidings/core/market"
	"tidings/core/study"
	"tidings/core/synth"
)

// newHome gives the test a home folder of its own.
func newHome(t *testing.T) string {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("TIDINGS_WORKSPACE", "")
	return home
}

// startSession starts as the window does. Its one plugin never answers, so a run stays under way.
func startSession(t *testing.T, dir string) client {
	plugins := host.Host{Dirs: []string{scriptPlugin(t, "stuck", "exec sleep 600")}}
	session, err := api.OpenSession(t.Context(), dir, preferences.Default(), plugins, api.Dialogs{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, session.Close()) })
	return client{t: t, handler: session.Middleware(http.NotFoundHandler())}
}

func (c client) session() api.SessionState { return call[api.SessionState](c, "/api/session", nil) }

func (c client) create(parent, name string) api.Switch {
	return call[api.Switch](c, "/api/session/create", api.CreateRequest{Parent: parent, Name: name})
}

func generate(t *testing.T, dir string) {
	s, err := service.Open(t.Context(), dir, host.Host{})
	require.NoError(t, err)
	config := synth.Demo()
	config.Stocks, config.Days = 50, 80
	require.NoError(t, s.Generate(t.Context(), config))
	require.NoError(t, s.Close())
}

func TestAStartReopensTheLastWorkspaceAndNeverRecreatesAMissingOne(t *testing.T) {
	home := newHome(t)
	first := startSession(t, "")
	assert.Empty(t, first.session().Dir)
	assert.Equal(t, http.StatusConflict, first.send("/api/overview", nil).Code)
	assert.Equal(t, http.StatusOK, first.send("/api/font", nil).Code)
	assert.NoDirExists(t, filepath.Join(home, "Tidings"))

	older, last := filepath.Join(home, "older"), filepath.Join(home, "新闻 100%?")
	first.create("~", "older")
	first.create(home, filepath.Base(last))
	assert.Equal(t, last, call[api.Workspace](startSession(t, ""), "/api/overview", nil).Dir)

	require.NoError(t, os.Rename(last, last+" moved"))
	state := startSession(t, "").session()
	assert.Empty(t, state.Dir)
	assert.Contains(t, state.Problem, last+" is missing")
	assert.Equal(t, []api.Recent{{Dir: last, Missing: true}, {Dir: older}}, state.Recent)
	assert.NoDirExists(t, last)
	assert.Equal(t, []api.Recent{{Dir: older}}, call[api.SessionState](first, "/api/session/forget", api.Folder{Dir: last}).Recent)
}

func TestAWrongFolderIsRefusedUntouchedAndTheWorkspaceStaysOpen(t *testing.T) {
	home := newHome(t)
	for _, file := range []string{"papers/notes.txt", "damaged/tidings.db"} {
		require.NoError(t, os.MkdirAll(filepath.Join(home, filepath.Dir(file)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(home, file), []byte(strings.Repeat("mine ", 100)), 0o600))
	}
	c := startSession(t, filepath.Join(home, "mine"))
	for _, wrong := range []struct {
		path, cause string
		request     any
	}{
		{"open", "is not a workspace", api.OpenRequest{Dir: "~/papers"}},
		{"open", "is missing", api.OpenRequest{Dir: "~/absent"}},
		{"open", "not a full path", api.OpenRequest{Dir: "papers"}},
		{"create", "holds other files", api.CreateRequest{Parent: home, Name: "papers"}},
		{"create", "is a workspace already", api.CreateRequest{Parent: home, Name: "mine"}},
		{"create", "cannot name a folder", api.CreateRequest{Parent: home, Name: "papers/inside"}},
		{"create", "cannot name a folder", api.CreateRequest{Parent: home, Name: ".."}},
		{"create", "cannot name a folder", api.CreateRequest{Parent: home, Name: " "}},
	} {
		refusal := c.refusal("/api/session/"+wrong.path, wrong.request)
		assert.Contains(t, refusal, wrong.cause)
		assert.Empty(t, locale.Missing(refusal))
	}
	assert.Contains(t, c.refusal("/api/session/open", api.OpenRequest{Dir: "~/damaged"}), "cannot open the workspace")
	papers, err := os.ReadDir(filepath.Join(home, "papers"))
	require.NoError(t, err)
	assert.Len(t, papers, 1)
	assert.NoDirExists(t, filepath.Join(home, "absent"))
	assert.Equal(t, filepath.Join(home, "mine"), call[api.Workspace](c, "/api/overview", nil).Dir)
	assert.Len(t, c.session().Recent, 1)
}

func TestSwitchingDuringARunAsksFirst(t *testing.T) {
	home := newHome(t)
	dir := filepath.Join(home, "busy")
	generate(t, dir)
	c := startSession(t, dir)
	job := c.await(c.submit("stuck", "slow"), study.Running)

	assert.True(t, c.create(home, "next").Busy)
	assert.NoDirExists(t, filepath.Join(home, "next"))
	assert.False(t, call[api.Switch](c, "/api/session/open", api.OpenRequest{Dir: dir + "/"}).Busy, "it is open already")
	assert.Equal(t, study.Running, call[[]study.Job](c, "/api/jobs", nil)[job.ID-1].State)

	call[api.Switch](c, "/api/session/create", api.CreateRequest{Parent: home, Name: "next", Leaving: api.Leaving{StopRuns: true}})
	assert.Equal(t, filepath.Join(home, "next"), c.session().Dir)
	assert.Empty(t, call[[]study.Job](c, "/api/jobs", nil))

	call[api.Switch](c, "/api/session/open", api.OpenRequest{Dir: dir})
	assert.Eventually(t, func() bool {
		jobs := call[[]study.Job](c, "/api/jobs", nil)
		return len(jobs) == 1 && jobs[0].State == study.Interrupted
	}, time.Minute, 10*time.Millisecond, "the run can be resumed")
}

func TestARequestStaysWithItsWorkspaceAcrossASwitch(t *testing.T) {
	home := newHome(t)
	left := filepath.Join(home, "left")
	generate(t, left)
	c := startSession(t, left)
	shown := c.session().ID
	lock := func(body io.Reader) *httptest.ResponseRecorder {
		request, response := httptest.NewRequest(http.MethodPost, "/api/lock", body), httptest.NewRecorder()
		request.Header.Set("Tidings-Workspace", shown)
		c.handler.ServeHTTP(response, request)
		return response
	}

	// The switch comes when half of the request has been read.
	body, sending := io.Pipe()
	answered := make(chan *httptest.ResponseRecorder)
	go func() { answered <- lock(body) }()
	fmt.Fprint(sending, `{"from":`)
	c.create(home, "next")
	fmt.Fprint(sending, `"2021-03-01"}`)
	require.NoError(t, sending.Close())
	response := <-answered
	require.Equal(t, http.StatusOK, response.Code, response.Body.String())

	assert.Equal(t, http.StatusConflict, lock(strings.NewReader(`{"from":"2021-03-02"}`)).Code, "the page has been left behind")
	assert.Empty(t, call[api.Workspace](c, "/api/overview", nil).Locked)
	call[api.Switch](c, "/api/session/open", api.OpenRequest{Dir: left})
	assert.Equal(t, "2021-03-01", call[api.Workspace](c, "/api/overview", nil).Locked)
}

func TestPreferencesOutliveTheSessionAndAnUnreadableFileIsKept(t *testing.T) {
	home := newHome(t)
	chosen := preferences.Appearance{Language: "zh", Theme: "dark", Rising: "green"}
	c := startSession(t, "")
	call[api.SessionState](c, "/api/session/appearance", chosen)
	for i := range preferences.MostRecent + 1 {
		c.create(home, fmt.Sprint(i))
	}
	state := startSession(t, "").session()
	assert.Equal(t, chosen, state.Appearance)
	assert.Len(t, state.Recent, preferences.MostRecent)

	path := preferences.Default().Path
	require.NoError(t, os.WriteFile(path, []byte("{mistyped"), 0o600))
	c = startSession(t, filepath.Join(home, "0"))
	assert.Contains(t, c.session().Problem, path)
	assert.Contains(t, c.refusal("/api/session/appearance", chosen), "correct or delete")
	kept, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "{mistyped", string(kept))
}

func TestTheStampChangesWithWritesFromOutsideAndNotWithReading(t *testing.T) {
	dir := filepath.Join(newHome(t), "watched")
	c := startSession(t, dir)
	empty := call[string](c, "/api/stamp", nil)
	generate(t, dir)
	filled := call[string](c, "/api/stamp", nil)
	assert.NotEqual(t, empty, filled)
	call[api.Workspace](c, "/api/overview", nil)
	assert.Equal(t, filled, call[string](c, "/api/stamp", nil))

	require.NoError(t, os.WriteFile(filepath.Join(dir, "rules.toml"), market.RulesFile(), 0o600))
	assert.NotEqual(t, filled, call[string](c, "/api/stamp", nil))
}

func TestEveryRouteIsGuarded(t *testing.T) {
	description, err := api.OpenAPI()
	require.NoError(t, err)
	var routes struct{ Paths map[string]any }
	require.NoError(t, json.Unmarshal(description, &routes))
	require.Contains(t, routes.Paths, "/api/session/open")
	routes.Paths["/"], routes.Paths["/api/font"] = nil, nil

	guarded := api.Guard(8000, "secret", startSession(t, filepath.Join(newHome(t), "private")).handler)
	for path := range routes.Paths {
		for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
			send := func(host string, header http.Header) *httptest.ResponseRecorder {
				request, response := httptest.NewRequest(method, "http://"+host+path, strings.NewReader("{}")), httptest.NewRecorder()
				request.Header = header
				guarded.ServeHTTP(response, request)
				return response
			}
			const cookie = "tidings-8000=secret"
			tokenless := send("127.0.0.1:8000", http.Header{})
			assert.Equal(t, http.StatusUnauthorized, tokenless.Code, path)
			assert.Contains(t, tokenless.Header().Get("Content-Security-Policy"), "default-src 'self'", path)
			assert.Equal(t, http.StatusForbidden, send("127.0.0.1:8000", http.Header{"Cookie": {cookie}, "Origin": {"http://elsewhere.test"}}).Code, path)
			assert.Equal(t, http.StatusForbidden, send("elsewhere.test:8000", http.Header{"Cookie": {cookie}}).Code, path)
		}
	}
}
