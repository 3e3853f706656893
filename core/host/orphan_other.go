//go:build !linux

package host

import "os/exec"

// dieWithHost does nothing here; the SDK's own watch on its parent ends the plugin.
func dieWithHost(*exec.Cmd) {}
