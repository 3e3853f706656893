package host

import (
	"os/exec"
	"syscall"
)

// dieWithHost has the kernel kill the plugin when the host dies, even if the
// plugin hangs or was not written with the SDK.
func dieWithHost(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
