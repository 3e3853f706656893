//go:build !unix

package host

import "os/exec"

// prepareToYield leaves the priority as it is here.
func prepareToYield(*exec.Cmd) (lower func()) { return func() {} }
