// Package studies holds the study files that ship with Tidings.
package studies

import (
	"embed"
	"strings"
)

//go:embed *.toml
var files embed.FS

// Names lists the shipped studies.
func Names() []string {
	entries, _ := files.ReadDir(".") // it is embedded
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".toml")
	}
	return names
}

// File returns the study of a name, if there is one.
func File(name string) (content []byte, found bool) {
	content, err := files.ReadFile(name + ".toml")
	return content, err == nil
}
