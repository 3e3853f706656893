// Package frontend embeds the built user interface, for the window and for tidings serve.
package frontend

import (
	"embed"
	"errors"
	"io/fs"
)

//go:embed all:dist
var built embed.FS

// Assets returns the interface's files, with index.html at the root.
func Assets() (fs.FS, error) {
	if _, err := fs.Stat(built, "dist/index.html"); err != nil {
		return nil, errors.New("this program was built without its user interface; build it with make")
	}
	return fs.Sub(built, "dist")
}
