package hub

import (
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const helloSHA256 = "2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824"

// newHub serves the model me/model at commit abc123, redirecting to its storage as the real hub does.
// Only config.json can be had through a branch, so every later request must name the commit.
func newHub(t *testing.T) (Client, *httptest.Server) {
	routes := http.NewServeMux()
	redirect := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Repo-Commit", "abc123")
		w.Header().Set("X-Linked-Etag", `"`+helloSHA256+`"`)
		http.Redirect(w, r, "/storage/hello", http.StatusFound)
	}
	routes.HandleFunc("/me/model/resolve/main/config.json", redirect)
	routes.HandleFunc("/me/model/resolve/v2/config.json", redirect)
	routes.HandleFunc("/me/model/resolve/abc123/config.json", redirect)
	routes.HandleFunc("/me/model/resolve/abc123/weights.bin", redirect)
	routes.HandleFunc("/storage/{text}", func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.PathValue("text"))
	})
	routes.HandleFunc("/me/private/resolve/main/config.json", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer secret" {
			w.WriteHeader(http.StatusUnauthorized)
		}
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return Client{Endpoint: server.URL, Cache: t.TempDir(), Log: io.Discard}, server
}

func file(t *testing.T, client Client, model string, names ...string) (string, error) {
	opened, err := client.Open(model)
	require.NoError(t, err)
	return opened.File(t.Context(), names...)
}

func cachedFiles(t *testing.T, client Client) (files []string) {
	require.NoError(t, fs.WalkDir(os.DirFS(client.Cache), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(path, ".locks/") {
			files = append(files, path)
		}
		return err
	}))
	return files
}

func TestAModelIsFetchedIntoHuggingFacesCacheAndThenWorksOffline(t *testing.T) {
	client, server := newHub(t)
	var log strings.Builder
	client.Log = &log
	for range 2 {
		_, err := file(t, client, "me/model", "config.json")
		require.NoError(t, err)
		path, err := file(t, client, "me/model", "weights.safetensors", "weights.bin")
		require.NoError(t, err)
		assert.Equal(t, "hello", readLine(path))
		_, err = file(t, client, "me/model", "optional.json")
		require.ErrorIs(t, err, ErrNoFile)
		server.Close()
	}
	assert.Equal(t, []string{
		"models--me--model/.no_exist/abc123/optional.json",
		"models--me--model/.no_exist/abc123/weights.safetensors",
		"models--me--model/refs/main",
		"models--me--model/snapshots/abc123/config.json",
		"models--me--model/snapshots/abc123/weights.bin",
	}, cachedFiles(t, client))
	assert.Equal(t, 1, strings.Count(log.String(), "downloading me/model/weights.bin"))
}

func TestARevisionIsPinnedUnderItsOwnName(t *testing.T) {
	client, _ := newHub(t)
	_, err := file(t, client, "me/model@v2", "config.json")
	require.NoError(t, err)
	assert.Equal(t, []string{"models--me--model/refs/v2", "models--me--model/snapshots/abc123/config.json"}, cachedFiles(t, client))
}

func TestAModelThatCannotBeHadNamesTheFix(t *testing.T) {
	client, server := newHub(t)
	_, err := file(t, client, "me/typo", "config.json")
	require.ErrorContains(t, err, `answers "404 Not Found" for its config.json; check the name`)
	_, err = file(t, client, "me/private", "config.json")
	require.ErrorContains(t, err, "set HF_TOKEN")
	server.Close()
	_, err = file(t, client, "me/model", "config.json")
	require.ErrorContains(t, err, "set HF_ENDPOINT to a mirror")
	assert.Empty(t, cachedFiles(t, client))
}

func TestAMissingFolderIsNotTakenForAName(t *testing.T) {
	for _, name := range []string{"./model", "/models/bert", "a/b/c", "../model", "me/model@..", ""} {
		_, err := Client{}.Open(name)
		assert.ErrorContains(t, err, "no such folder", name)
	}
}

func TestTheEnvironmentGivesTheEndpointCacheAndToken(t *testing.T) {
	_, server := newHub(t)
	home := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(home, "token"), []byte("secret\n"), 0o600))
	for name, value := range map[string]string{
		"HF_ENDPOINT": server.URL + "/", "HF_HOME": home,
		"HF_HUB_CACHE": "", "HF_TOKEN": "", "HF_TOKEN_PATH": "", "HF_HUB_OFFLINE": "",
	} {
		t.Setenv(name, value)
	}
	path, err := file(t, FromEnvironment(io.Discard), "me/private", "config.json")
	require.NoError(t, err)
	assert.Equal(t, home+"/hub/models--me--private/snapshots/main/config.json", path)

	t.Setenv("HF_HUB_OFFLINE", "1")
	_, err = file(t, FromEnvironment(io.Discard), "me/model", "config.json")
	require.ErrorContains(t, err, "HF_HUB_OFFLINE is set")
}
