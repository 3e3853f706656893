package hub

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const modelSize = 100_000

// flakyHub serves me/model's weights.bin through a redirect. Each download meets the next of its faults.
type flakyHub struct {
	Client
	content      []byte
	size, digest string // as published
	terse        bool   // only an answer to HEAD has the digest
	mutex        sync.Mutex
	faults       []fault
	ranges       []string // of each download
	released     chan struct{}
}

type fault struct {
	after                int // bytes, the connection drops; 0 never
	hangs, garbles, deaf bool
}

func newFlakyHub(t *testing.T, faults ...fault) *flakyHub {
	h := &flakyHub{content: make([]byte, modelSize), faults: faults, released: make(chan struct{})}
	_, _ = rand.NewChaCha8([32]byte{}).Read(h.content)
	h.size, h.digest = fmt.Sprint(modelSize), fmt.Sprintf("%x", sha256.Sum256(h.content))
	routes := http.NewServeMux()
	routes.HandleFunc("/me/model/resolve/{revision}/weights.bin", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Repo-Commit", "abc123")
		if !h.terse || r.Method == http.MethodHead {
			w.Header().Set("X-Linked-Etag", `"`+h.digest+`"`)
		}
		w.Header().Set("X-Linked-Size", h.size)
		http.Redirect(w, r, "/storage", http.StatusFound)
	})
	routes.HandleFunc("HEAD /storage", func(http.ResponseWriter, *http.Request) {})
	routes.HandleFunc("GET /storage", h.serve)
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	h.Client = Client{Endpoint: server.URL, Cache: t.TempDir(), Log: io.Discard}
	return h
}

func (h *flakyHub) serve(w http.ResponseWriter, r *http.Request) {
	h.mutex.Lock()
	var f fault
	if h.ranges = append(h.ranges, r.Header.Get("Range")); len(h.faults) > 0 {
		f, h.faults = h.faults[0], h.faults[1:]
	}
	h.mutex.Unlock()
	if f.deaf {
		r.Header.Del("Range")
	}
	whole := httptest.NewRecorder()
	http.ServeContent(whole, r, "", time.Time{}, bytes.NewReader(h.content))
	for name, values := range whole.Header() {
		w.Header()[name] = values
	}
	w.Header().Set("Etag", `"`+helloSHA256+`"`) // as in the hub's storage, it looks like a digest and is none
	w.WriteHeader(whole.Code)
	body := whole.Body.Bytes()
	if f.garbles {
		body[5]++
	}
	if f.after > 0 {
		_, _ = w.Write(body[:f.after])
		w.(http.Flusher).Flush()
		if !f.hangs {
			return
		}
		select {
		case <-h.released:
		case <-r.Context().Done():
			return
		}
	}
	_, _ = w.Write(body[f.after:])
}

func (h *flakyHub) partial() string {
	return filepath.Join(h.Cache, "models--me--model/.partial/abc123/weights.bin")
}

func (h *flakyHub) requireWhole(t *testing.T, ranges ...string) {
	path, err := file(t, h.Client, "me/model", "weights.bin")
	require.NoError(t, err)
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	require.True(t, slices.Equal(h.content, content))
	assert.Equal(t, []string{"models--me--model/refs/main", "models--me--model/snapshots/abc123/weights.bin"}, cachedFiles(t, h.Client))
	h.mutex.Lock()
	defer h.mutex.Unlock()
	assert.Equal(t, ranges, h.ranges)
}

func (h *flakyHub) requireRefused(t *testing.T, cause string) {
	_, err := file(t, h.Client, "me/model", "weights.bin")
	require.ErrorContains(t, err, cause)
	assert.NoFileExists(t, filepath.Join(h.Cache, "models--me--model/snapshots/abc123/weights.bin"))
}

func TestADownloadOutlastsFaults(t *testing.T) {
	for name, c := range map[string]struct {
		faults []fault
		ranges []string
	}{
		"drops":                      {[]fault{{after: 1001}, {after: 2001}}, []string{"", "bytes=1000-", "bytes=3000-"}},
		"no ranges":                  {[]fault{{after: 1001}, {deaf: true}}, []string{"", "bytes=1000-"}},
		"wrong bytes, then a drop":   {[]fault{{after: 1001, garbles: true}}, []string{"", "bytes=1000-", ""}},
		"a drop, then wrong bytes":   {[]fault{{after: 1001}, {garbles: true}}, []string{"", "bytes=1000-", ""}},
		"a drop before the last one": {[]fault{{after: modelSize - 1}}, []string{"", "bytes=99998-"}},
	} {
		t.Run(name, func(t *testing.T) { newFlakyHub(t, c.faults...).requireWhole(t, c.ranges...) })
	}
}

func TestADownloadThatGetsNoFurtherFailsAndLaterCarriesOn(t *testing.T) {
	h := newFlakyHub(t, fault{after: 1001}, fault{after: 1})
	h.requireRefused(t, "run the command again")
	h.requireWhole(t, "", "bytes=1000-", "bytes=1000-")
}

func TestASilentHubIsGivenUp(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer server.Close()
	client := Client{Endpoint: server.URL, Cache: t.TempDir(), Log: io.Discard, Patience: 20 * time.Millisecond}
	_, err := file(t, client, "me/model", "weights.bin")
	require.ErrorContains(t, err, "check the network")
	require.NoError(t, writeFile(filepath.Join(client.Cache, "models--me--model/refs/main"), "abc123"))
	_, err = file(t, client, "me/model", "weights.bin")
	require.ErrorContains(t, err, "nothing arrived for 20ms")
}

func TestWrongBytesAreNeverKept(t *testing.T) {
	h := newFlakyHub(t, fault{garbles: true})
	h.requireRefused(t, "arrived damaged")
	assert.NoFileExists(t, h.partial())
	h.requireWhole(t, "", "")
}

func TestAMirrorThatLeavesTheDigestOffADownloadIsAskedForIt(t *testing.T) {
	h := newFlakyHub(t, fault{garbles: true}, fault{after: 1001})
	h.terse = true
	h.requireRefused(t, "arrived damaged")
	h.requireWhole(t, "", "", "bytes=1000-")
}

func TestWithoutADigestTheSizeIsCheckedAndNothingIsBuiltOn(t *testing.T) {
	h := newFlakyHub(t, fault{after: 1001, garbles: true})
	h.digest = ""
	h.requireWhole(t, "", "bytes=1000-", "")
	for size, cause := range map[string]string{"99999": "arrived damaged", "100001": "after 100000 of 100001 bytes", "5000000000": "over the limit of 4096 MiB"} {
		h := newFlakyHub(t)
		h.digest, h.size = "", size
		h.requireRefused(t, cause)
	}
}

func TestAPartThatIsWholeOrTooLongIsMended(t *testing.T) {
	h := newFlakyHub(t)
	require.NoError(t, writeFile(h.partial(), string(h.content)))
	h.requireWhole(t, "bytes=99999-")
	h = newFlakyHub(t)
	require.NoError(t, writeFile(h.partial(), string(h.content)+"more"))
	h.requireWhole(t, "bytes=100003-", "")
}

func TestASmallFileIsCheckedByItsNameInGit(t *testing.T) {
	for content, sound := range map[string]bool{"hello": true, "jello": false} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-Repo-Commit", "abc123")
			w.Header().Set("Etag", `W/"b6fc4c620b67d95f953a5c1c1230aaab5db5a1b0"`) // printf hello | git hash-object --stdin
			_, _ = io.WriteString(w, content)
		}))
		_, err := file(t, Client{Endpoint: server.URL, Cache: t.TempDir(), Log: io.Discard}, "me/model", "config.json")
		assert.Equal(t, sound, err == nil, err)
		server.Close()
	}
}

// startDownloader runs the named test again in another process, where it only downloads. It returns once 1,001 bytes are on the disk.
func startDownloader(t *testing.T) (*flakyHub, *exec.Cmd) {
	if os.Getenv("TIDINGS_TEST_DOWNLOADER") != "" {
		_, err := file(t, FromEnvironment(io.Discard), "me/model", "weights.bin")
		require.NoError(t, err)
		t.SkipNow()
	}
	h := newFlakyHub(t, fault{after: 1001, hangs: true})
	other := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	other.Env = append(os.Environ(), "TIDINGS_TEST_DOWNLOADER=1", "HF_ENDPOINT="+h.Endpoint, "HF_HUB_CACHE="+h.Cache, "HF_HOME="+t.TempDir(),
		"HF_TOKEN=", "HF_TOKEN_PATH=", "HF_HUB_OFFLINE=")
	require.NoError(t, other.Start())
	require.Eventually(t, func() bool { return sizeOf(h.partial()) == 1001 }, time.Minute, time.Millisecond)
	return h, other
}

func TestADownloadResumesAfterAKill(t *testing.T) {
	h, other := startDownloader(t)
	require.NoError(t, other.Process.Kill())
	require.Error(t, other.Wait())
	h.requireWhole(t, "", "bytes=1000-")
}

type writerFunc func([]byte)

func (w writerFunc) Write(line []byte) (int, error) {
	w(line)
	return len(line), nil
}

func TestASecondProcessWaitsForTheFirstOnesDownload(t *testing.T) {
	h, other := startDownloader(t)
	h.Log = writerFunc(func(line []byte) {
		assert.Equal(t, "waiting for another download of me/model\n", string(line))
		close(h.released)
	})
	h.requireWhole(t, "")
	require.NoError(t, other.Wait())
}
