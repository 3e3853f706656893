package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

// remote is a model on the hub, with its part of the cache:
//
//	refs/REVISION            the commit that the revision named when it was first fetched
//	snapshots/COMMIT/FILE    the files
//	.no_exist/COMMIT/FILE    an empty marker for each file known to be absent
//	.partial/COMMIT/FILE     ours: what has arrived of a file, unchecked
type remote struct {
	Client
	name, revision string
	root           string
	commit         string // "" until known
}

func newRemote(c Client, name, revision string) *remote {
	root := filepath.Join(c.Cache, "models--"+strings.ReplaceAll(name, "/", "--"))
	return &remote{
		Client: c, name: name, revision: revision, root: root,
		commit: readLine(filepath.Join(root, "refs", revision)),
	}
}

// version is the commit if it is known, so that all files come from the same one.
func (r *remote) version() string { return cmp.Or(r.commit, r.revision) }

func (r *remote) path(section, file string) string {
	return filepath.Join(r.root, section, r.version(), file)
}

// fetch downloads a file into the snapshot, or notes that it is absent.
func (r *remote) fetch(ctx context.Context, file string) error {
	switch {
	case exists(r.path(".no_exist", file)), r.Offline && exists(r.path("snapshots", "")):
		return ErrNoFile
	case r.Offline:
		return errors.New("it is not in the cache and HF_HUB_OFFLINE is set; unset that, or name a checkpoint's folder")
	}
	if err := r.pin(ctx, file); err != nil {
		return err
	}
	lock, err := r.lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Close()
	if exists(r.path("snapshots", file)) { // another process has just fetched it
		return nil
	}
	return r.download(ctx, file)
}

// lock waits until no other process is downloading this model. A killed one holds no lock.
func (r *remote) lock(ctx context.Context) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(r.Cache, ".locks", filepath.Base(r.root), "tidings.lock"))
	if err := os.MkdirAll(filepath.Dir(lock.Path()), 0o755); err != nil {
		return nil, err
	}
	locked, err := lock.TryLock()
	if err == nil && !locked {
		_, _ = fmt.Fprintln(r.Log, "waiting for another download of", r.name)
		_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	}
	return lock, err
}

// refusal explains an answer that holds no file.
func (r *remote) refusal(response *http.Response, file string) error {
	switch status := response.StatusCode; {
	case status == http.StatusNotFound && exists(r.path("snapshots", "")):
		return cmp.Or(writeFile(r.path(".no_exist", file), ""), ErrNoFile)
	case status == http.StatusNotFound, status == http.StatusUnauthorized, status == http.StatusForbidden:
		return fmt.Errorf("it is not a folder, and %s answers %q for its %s; "+
			"check the name, set HF_TOKEN if the model is private, or name a checkpoint's folder",
			r.Endpoint, response.Status, file)
	default:
		return fmt.Errorf("%s answers %q for %s; try again, or set HF_ENDPOINT to a mirror", r.Endpoint, response.Status, file)
	}
}

// request asks for a file from an offset on.
func (r *remote) request(ctx context.Context, method, file string, offset int64) (*http.Response, error) {
	address := fmt.Sprintf("%s/%s/resolve/%s/%s", r.Endpoint, r.name, r.version(), file)
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, fmt.Errorf("HF_ENDPOINT is not an address: %w", err)
	}
	request.Header.Set("Accept-Encoding", "identity") // so that sizes and offsets are the file's own
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	if r.Token != "" {
		request.Header.Set("Authorization", "Bearer "+r.Token) // dropped on a redirect to another domain
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%s is not in the cache and cannot be fetched: %w; "+
			"check the network, set HF_ENDPOINT to a mirror, or name a checkpoint's folder", file, err)
	}
	return response, nil
}

// head asks about a file without fetching it.
func (r *remote) head(ctx context.Context, file string) (published, error) {
	ctx, cancel := context.WithTimeout(ctx, r.patience())
	defer cancel()
	response, err := r.request(ctx, http.MethodHead, file, 0)
	if err != nil {
		return published{}, err
	}
	return publishedIn(response), response.Body.Close()
}

// pin asks, before the first download, which commit the revision names. If a
// mirror does not say, the revision's own name serves.
func (r *remote) pin(ctx context.Context, file string) error {
	if r.commit != "" || exists(r.path("snapshots", "")) {
		return nil
	}
	whole, err := r.head(ctx, file)
	if err != nil {
		return err
	}
	commit := whole.commit
	if commit == "" || strings.Trim(commit, "0123456789abcdef") != "" {
		return nil
	}
	r.commit = commit
	return writeFile(filepath.Join(r.root, "refs", r.revision), commit)
}

// header looks for a header in a response and in the redirects that led to it.
func header(response *http.Response, name string) string {
	for ; response != nil; response = response.Request.Response {
		if value := response.Header.Get(name); value != "" {
			return value
		}
	}
	return ""
}

func writeFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return renameio.WriteFile(path, []byte(text), 0o644)
}
