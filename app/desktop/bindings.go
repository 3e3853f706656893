//go:build bindings

package desktop

import (
	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
)

// Run serves the Wails tool, which runs the program once to learn its bound
// methods. There are none, and that run must need no display or workspace.
func Run(string) error { return wails.Run(&options.App{}) }
