package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/go-plugin/runner"
)

// child runs a plugin's program for go-plugin. Unlike go-plugin's own runner, it can be watched while it
// starts, ends the program's own children with it, and is not held up by any that outlive it.
type child struct {
	command        *exec.Cmd
	socketDir      string
	stdout, stderr *os.File
	pid            atomic.Int64 // 0 until it has started
	ended          chan struct{}
}

func newChild(command *exec.Cmd) *child {
	c := &child{command: command, ended: make(chan struct{})}
	command.Cancel = func() error { return killFamily(command.Process) }
	return c
}

// socketDirs names the folders of sockets, by their host's process id and a unique ending.
const socketDirs = "tidings-%d-%s"

// prepare is go-plugin's RunnerFunc.
func (c *child) prepare(_ hclog.Logger, wanted *exec.Cmd, dir string) (runner.Runner, error) {
	removeSocketsOfDeadHosts(filepath.Dir(dir))
	c.socketDir = filepath.Join(filepath.Dir(dir), fmt.Sprintf(socketDirs, os.Getpid(), filepath.Base(dir)))
	const longestSocketPath = 107
	if runtime.GOOS != "windows" && len(c.socketDir+"/plugin4294967295") > longestSocketPath {
		return nil, errors.Join(fmt.Errorf("the temporary folder %s has too long a path for a plugin's socket; set TMPDIR to a shorter one, such as /tmp", filepath.Dir(dir)), os.Remove(dir))
	}
	wanted.Env = append(wanted.Env, plugin.EnvUnixSocketDir+"="+c.socketDir)
	c.command.Stdin, c.command.Env = wanted.Stdin, wanted.Env
	return c, os.Rename(dir, c.socketDir)
}

// removeSocket is called once the host has connected, so that no later kill can leave the socket behind.
func (c *child) removeSocket() { _ = os.RemoveAll(c.socketDir) }

func removeSocketsOfDeadHosts(temporary string) {
	dirs, _ := filepath.Glob(filepath.Join(temporary, "tidings-*-plugin-dir*")) // it is only litter
	for _, dir := range dirs {
		var pid int
		if _, err := fmt.Sscanf(filepath.Base(dir), socketDirs, &pid, new(string)); err != nil {
			continue
		}
		if host, err := os.FindProcess(pid); err != nil || errors.Is(host.Signal(syscall.Signal(0)), os.ErrProcessDone) {
			_ = os.RemoveAll(dir)
		}
	}
}

func (c *child) Start(context.Context) (err error) {
	var stdout, stderr *os.File
	if c.stdout, stdout, err = os.Pipe(); err != nil {
		return err
	}
	defer stdout.Close()
	if c.stderr, stderr, err = os.Pipe(); err != nil {
		return err
	}
	defer stderr.Close()
	c.command.Stdout, c.command.Stderr = stdout, stderr
	if err := c.command.Start(); err != nil {
		return errors.Join(err, c.stdout.Close(), c.stderr.Close())
	}
	c.pid.Store(int64(c.command.Process.Pid))
	go func() {
		_ = c.command.Wait() // its ProcessState tells
		close(c.ended)
		drained := time.Now().Add(3 * time.Second) // a child of its own may hold the pipes open
		_, _ = c.stdout.SetReadDeadline(drained), c.stderr.SetReadDeadline(drained)
	}()
	return nil
}

func (c *child) hasEnded() bool {
	select {
	case <-c.ended:
		return true
	default:
		return false
	}
}

func (c *child) Wait(context.Context) error {
	<-c.ended
	return errors.Join(c.stdout.Close(), c.stderr.Close())
}

func (c *child) kill() {
	if c.pid.Load() != 0 && !c.hasEnded() {
		_ = killFamily(c.command.Process) // it may have just ended
	}
}

func killFamily(head *os.Process) error {
	offspring := descendants(head.Pid)
	err := head.Kill()
	for _, pid := range offspring {
		if process, unknown := os.FindProcess(pid); unknown == nil && err == nil {
			_ = process.Kill()
		}
	}
	return err
}

func (c *child) Kill(context.Context) error {
	c.kill()
	return nil
}

func (c *child) ID() string {
	if pid := c.pid.Load(); pid != 0 {
		return strconv.FormatInt(pid, 10)
	}
	return ""
}

func (c *child) Name() string                  { return c.command.Path }
func (c *child) Stdout() io.ReadCloser         { return c.stdout }
func (c *child) Stderr() io.ReadCloser         { return c.stderr }
func (*child) Diagnose(context.Context) string { return "" }

func (*child) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}
func (*child) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}
