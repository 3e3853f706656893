package host

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tidings/plugins/sdk"
)

// Locate returns the executable that serves a name.
func (h Host) Locate(ctx context.Context, name string) (string, error) { return h.locate(ctx, name) }

// Names starts an executable to learn which plugins it serves.
func (h Host) Names(ctx context.Context, path string) (names []string, err error) {
	process, err := h.launch(ctx, path, func(string) {})
	if err != nil {
		return nil, err
	}
	defer process.Close()
	for _, description := range process.served {
		names = append(names, description.Name)
	}
	return names, nil
}

// IsFindable reports whether an executable is named so that a Host would find it in one of its folders.
func IsFindable(path string) bool { return strings.HasPrefix(filepath.Base(path), executablePrefix) }

// StartAt is Start, for an executable that may lie anywhere.
func (h Host) StartAt(ctx context.Context, path, name string, log func(line string)) (*Process, error) {
	process, err := h.launch(ctx, path, log)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(process.served, func(d sdk.Description) bool { return d.Name == name })
	if i < 0 {
		process.Close()
		return nil, fmt.Errorf("%s does not serve %q; tidings plugins lists the names", path, name)
	}
	process.description = process.served[i]
	return process, nil
}
