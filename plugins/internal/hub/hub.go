// Package hub finds a model's files, in a folder or on the Hugging Face Hub.
//
// It shares the cache of Hugging Face's own libraries. A cached model is never
// checked for updates, so it works offline and its results repeat.
package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ErrNoFile says that a model lacks a file.
var ErrNoFile = errors.New("no such file")

// Client reaches one hub through one cache.
type Client struct {
	Endpoint, Token string
	Cache           string
	Offline         bool
	// Patience is how long the hub may stay silent. 0 means a minute.
	Patience time.Duration
	// Log receives a line now and then during a download.
	Log io.Writer
}

// FromEnvironment returns the client that Hugging Face's variables describe: HF_ENDPOINT,
// HF_HOME, HF_HUB_CACHE, HF_HUB_OFFLINE, HF_HUB_DOWNLOAD_TIMEOUT, and HF_TOKEN or else the token saved by logging in.
func FromEnvironment(log io.Writer) Client {
	userCache, err := os.UserCacheDir()
	if err != nil {
		userCache = os.TempDir()
	}
	home := cmp.Or(os.Getenv("HF_HOME"), filepath.Join(userCache, "huggingface"))
	seconds, _ := strconv.ParseUint(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT"), 10, 31) // 0 unless it is a number
	return Client{
		Patience: time.Duration(seconds) * time.Second,
		Endpoint: strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/"),
		Token:    cmp.Or(os.Getenv("HF_TOKEN"), readLine(cmp.Or(os.Getenv("HF_TOKEN_PATH"), filepath.Join(home, "token")))),
		Cache:    cmp.Or(os.Getenv("HF_HUB_CACHE"), filepath.Join(home, "hub")),
		Offline:  slices.Contains([]string{"1", "on", "yes", "true"}, strings.ToLower(os.Getenv("HF_HUB_OFFLINE"))),
		Log:      log,
	}
}

func (c Client) patience() time.Duration { return cmp.Or(c.Patience, time.Minute) }

// Model is a set of files that end up in one folder.
type Model struct {
	folder string  // if the user named one
	remote *remote // otherwise
}

// Open returns the model in the folder called name, or else the hub's model
// owner/name, optionally followed by @revision. It makes no request.
func (c Client) Open(name string) (Model, error) {
	if info, err := os.Stat(name); err == nil {
		if !info.IsDir() {
			return Model{}, fmt.Errorf("it is a file; name its folder, %s", filepath.Dir(name))
		}
		folder, err := filepath.Abs(name)
		return Model{folder: folder}, err
	}
	parts := regexp.MustCompile(`^((?:\w[\w.-]*/)?\w[\w.-]*)(?:@(\w[\w.-]*))?$`).FindStringSubmatch(name)
	if parts == nil {
		return Model{}, errors.New("there is no such folder; give the path of a checkpoint's folder, " +
			"or a Hugging Face name such as google-bert/bert-base-chinese")
	}
	return Model{remote: newRemote(c, parts[1], cmp.Or(parts[2], "main"))}, nil
}

// File returns the path of one of the named files, downloading the first that
// exists unless one is at hand. If the model has none, the error is ErrNoFile.
func (m Model) File(ctx context.Context, names ...string) (string, error) {
	for _, name := range names {
		if path := m.localPath(name); exists(path) {
			return path, nil
		}
	}
	if m.remote != nil {
		for _, name := range names {
			if err := m.remote.fetch(ctx, name); !errors.Is(err, ErrNoFile) {
				return m.localPath(name), err
			}
		}
	}
	return "", fmt.Errorf("%w as %s", ErrNoFile, strings.Join(names, " or "))
}

func (m Model) localPath(name string) string {
	if m.remote != nil {
		return m.remote.path("snapshots", name)
	}
	return filepath.Join(m.folder, name)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// readLine returns a small file's text, or "" if it cannot be read.
func readLine(path string) string {
	text, _ := os.ReadFile(path)
	return strings.TrimSpace(string(text))
}
