package host

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"tidings/plugins/sdk"
)

// noteSuffix ends the name of the file that a build leaves in place of a plugin. It holds the name of the library that was lacking.
const noteSuffix = ".missing"

// loaderFailure is what Linux prints when it cannot load a program's library.
var loaderFailure = regexp.MustCompile(`error while loading shared libraries: ([^:]+): `)

func isNote(path string) bool { return strings.HasSuffix(path, noteSuffix) }

// leftOut lists the plugins that the build went without, unless another program serves them.
func (h Host) leftOut(served []Listing) (listings []Listing) {
	for _, path := range h.files() {
		name := strings.TrimSuffix(nameOf(path), noteSuffix)
		if !isNote(path) || slices.ContainsFunc(served, func(l Listing) bool { return l.Name == name }) {
			continue
		}
		note, err := os.ReadFile(path)
		if err == nil {
			err = notBuilt(name, strings.TrimSpace(string(note)))
		}
		listings = append(listings, Listing{Description: sdk.Description{Name: name}, Path: path, Problem: err.Error()})
	}
	return listings
}

func notBuilt(plugin, library string) error {
	if runtime.GOOS == "windows" {
		return fmt.Errorf("%s needs %s, which Tidings for Windows lacks; install the Linux package under WSL2 to use it", plugin, library)
	}
	return fmt.Errorf("%s was not built, since %s could not be installed; run make again in Tidings' clone, or make install for an installed copy, "+
		"and mend the error that it prints", plugin, library)
}

// withRemedy explains a failure to start that a library caused.
func withRemedy(path string, err error) error {
	match := loaderFailure.FindStringSubmatch(err.Error())
	if match == nil {
		return err
	}
	return fmt.Errorf("%s cannot start, since the library %s is missing or damaged; install its package or archive again, "+
		"or run make in its clone, or make install for an installed copy", path, filepath.Base(match[1]))
}

// NoneFound returns the error for folders that hold no plugin.
func (h Host) NoneFound() error {
	return fmt.Errorf("no plugins were found in %s; install Tidings again, or run make in its clone", strings.Join(h.Dirs, ", "))
}
