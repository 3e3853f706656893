// Package host finds plugin executables, starts them and ends them.
package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"tidings/plugins/sdk"
)

const executablePrefix = "tidings-plugin-"

// Host looks for plugins in Dirs. Of two with the same file name, the earlier folder's is used.
type Host struct {
	Dirs []string
	// Yields starts plugins at a lower CPU priority, so that they leave the window its share.
	Yields bool
}

// Default looks in the folders of TIDINGS_PLUGINS, beside the running program,
// and in the user's plugin folder. It never looks in a workspace, which may
// come from someone else.
func Default() Host {
	dirs := filepath.SplitList(os.Getenv("TIDINGS_PLUGINS"))
	if program, err := os.Executable(); err == nil {
		dirs = append(dirs, filepath.Dir(program))
	}
	if config, err := os.UserConfigDir(); err == nil {
		dirs = append(dirs, filepath.Join(config, "tidings", "plugins"))
	}
	return Host{Dirs: dirs}
}

// files returns what bears a plugin's name in Dirs.
func (h Host) files() []string {
	var paths []string
	seen := map[string]bool{}
	for _, dir := range h.Dirs {
		entries, _ := os.ReadDir(dir) // a folder that is absent holds no plugins
		for _, entry := range entries {
			path, err := filepath.Abs(filepath.Join(dir, entry.Name()))
			if err == nil && strings.HasPrefix(entry.Name(), executablePrefix) && !entry.IsDir() && !seen[entry.Name()] {
				seen[entry.Name()] = true
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func (h Host) executables() []string { return slices.DeleteFunc(h.files(), isNote) }

func nameOf(executable string) string {
	return strings.TrimSuffix(strings.TrimPrefix(filepath.Base(executable), executablePrefix), ".exe")
}

// Listing is a plugin that was found.
type Listing struct {
	sdk.Description
	Path string `json:"path"`
	// Problem says why the executable does not start; only Name and Path are then set.
	Problem string `json:"problem,omitempty"`
}

// List starts each executable to learn what it serves. A broken one is listed with its problem.
func (h Host) List(ctx context.Context) []Listing {
	paths := h.executables()
	served := make([][]Listing, len(paths))
	var starting sync.WaitGroup // all at once, since each may wait for a GPU's driver
	for i, path := range paths {
		starting.Go(func() { served[i] = h.describe(ctx, path) })
	}
	starting.Wait()
	listings := append([]Listing{}, slices.Concat(served...)...)
	listings = append(listings, h.leftOut(listings)...)
	slices.SortStableFunc(listings, func(a, b Listing) int { return strings.Compare(a.Name, b.Name) })
	return listings
}

func (h Host) describe(ctx context.Context, path string) (listings []Listing) {
	process, err := h.launch(ctx, path, func(string) {})
	if err != nil {
		return []Listing{{Description: sdk.Description{Name: nameOf(path)}, Path: path, Problem: withRemedy(path, err).Error()}}
	}
	defer process.Close()
	for _, description := range process.served {
		listings = append(listings, Listing{Description: description, Path: path})
	}
	return listings
}

// Start runs the named plugin, passing each line of its output to log. The caller must Close it.
func (h Host) Start(ctx context.Context, name string, log func(line string)) (*Process, error) {
	path, err := h.locate(ctx, name)
	if err != nil {
		return nil, err
	}
	process, err := h.StartAt(ctx, path, name, log)
	if err != nil {
		return nil, withRemedy(path, err)
	}
	return process, nil
}

func (h Host) locate(ctx context.Context, name string) (string, error) {
	for _, path := range h.executables() {
		if nameOf(path) == name {
			return path, nil
		}
	}
	var names []string
	for _, listing := range h.List(ctx) {
		if listing.Name == name && isNote(listing.Path) {
			return "", errors.New(listing.Problem)
		} else if listing.Name == name {
			return listing.Path, nil
		}
		names = append(names, listing.Name)
	}
	if len(names) == 0 {
		return "", h.NoneFound()
	}
	return "", fmt.Errorf("there is no plugin named %q; choose from: %s", name, strings.Join(names, ", "))
}
