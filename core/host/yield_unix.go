//go:build unix

package host

import (
	"cmp"
	"os/exec"
	"syscall"
)

// yieldingNice gives a thread about a third of the processor time of an ordinary one, when both want it.
const yieldingNice = 5

// prepareToYield returns what lowers the priority of a command, once that has started. On Linux each
// thread has its own priority, so the command gets a process group, through which all are reached.
func prepareToYield(command *exec.Cmd) (lower func()) {
	command.SysProcAttr = cmp.Or(command.SysProcAttr, &syscall.SysProcAttr{})
	command.SysProcAttr.Setpgid = true
	return func() { _ = syscall.Setpriority(syscall.PRIO_PGRP, command.Process.Pid, yieldingNice) } // refused if it is lower already
}
