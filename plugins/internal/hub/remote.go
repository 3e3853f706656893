package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/renameio/v2"
)

// remote is a model on the hub, with its part of the cache:
//
//	refs/REVISION            the commit that the revision named when it was first fetched
//	snapshots/COMMIT/FILE    the files
//	.no_exist/COMMIT/FILE    an empty marker for each file known to be absent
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
	response, err := r.request(ctx, http.MethodGet, file)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()

	switch status := response.StatusCode; {
	case status == http.StatusOK:
		return r.download(response, file)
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

func (r *remote) request(ctx context.Context, method, file string) (*http.Response, error) {
	address := fmt.Sprintf("%s/%s/resolve/%s/%s", r.Endpoint, r.name, r.version(), file)
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, fmt.Errorf("HF_ENDPOINT is not an address: %w", err)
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

// pin asks, before the first download, which commit the revision names. If a
// mirror does not say, the revision's own name serves.
func (r *remote) pin(ctx context.Context, file string) error {
	if r.commit != "" || exists(r.path("snapshots", "")) {
		return nil
	}
	response, err := r.request(ctx, http.MethodHead, file)
	if err != nil {
		return err
	}
	_ = response.Body.Close()
	commit := header(response, "X-Repo-Commit")
	if commit == "" || strings.Trim(commit, "0123456789abcdef") != "" {
		return nil
	}
	r.commit = commit
	return writeFile(filepath.Join(r.root, "refs", r.revision), commit)
}

// download gives the file its name only once it is whole.
func (r *remote) download(response *http.Response, file string) error {
	path := r.path("snapshots", file)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	pending, err := renameio.NewPendingFile(path, renameio.WithTempDir(r.root), renameio.WithPermissions(0o644))
	if err != nil {
		return err
	}
	defer func() { _ = pending.Cleanup() }()

	digest := sha256.New()
	meter := &progress{log: r.Log, what: r.name + "/" + file, total: response.ContentLength}
	if _, err := io.Copy(io.MultiWriter(pending, digest, meter), response.Body); err != nil {
		return fmt.Errorf("downloading %s: %w; try again", file, err)
	}
	// The hub gives a large file's SHA-256 when it redirects to its storage.
	want := strings.Trim(header(response, "X-Linked-Etag"), `"`)
	if got := hex.EncodeToString(digest.Sum(nil)); len(want) == len(got) && want != got {
		return fmt.Errorf("%s arrived damaged: its SHA-256 is not the published one; try again", file)
	}
	return pending.CloseAtomicallyReplace()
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

// progress logs a download at its start, and then every few seconds.
type progress struct {
	log         io.Writer
	what        string
	done, total int64 // total is -1 if unknown
	logged      time.Time
}

func (p *progress) Write(chunk []byte) (int, error) {
	p.done += int64(len(chunk))
	if time.Since(p.logged) > 3*time.Second {
		p.logged = time.Now()
		line := "downloading " + p.what
		if p.total >= 1e6 {
			line += fmt.Sprintf(": %d of %d MB", p.done/1e6, p.total/1e6)
		}
		_, _ = fmt.Fprintln(p.log, line)
	}
	return len(chunk), nil
}
