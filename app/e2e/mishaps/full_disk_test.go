//go:build linux

package mishaps_test

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// mayMount reports whether the test runs in a mount namespace of its own. If not, it has just been run in one.
func mayMount(t *testing.T) bool {
	t.Helper()
	const inside = "TIDINGS_TEST_IN_NAMESPACE"
	if os.Getenv(inside) != "" {
		return true
	}
	if output, err := exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "none", t.TempDir()).CombinedOutput(); err != nil {
		t.Skipf("this system lets no user mount a small disk: %v %s", err, output)
	}
	command := exec.CommandContext(t.Context(), "unshare", "-rm", os.Args[0], "-test.v", "-test.run", "^"+t.Name()+"$")
	command.Env = append(os.Environ(), inside+"=1")
	output, err := command.CombinedOutput()
	t.Logf("%s", output)
	require.NoError(t, err)
	return false
}

const roomy = 1 << 30

// onSmallDisk copies a site to a disk of its own, whose free room leave then sets.
func (s site) onSmallDisk(t *testing.T) (copied site, leave func(free int64)) {
	t.Helper()
	dir := scratch(t)
	require.NoError(t, syscall.Mount("none", dir, "tmpfs", 0, ""))
	t.Cleanup(func() { _ = syscall.Unmount(dir, syscall.MNT_DETACH) })
	return s.copyTo(t, dir), func(free int64) {
		var disk syscall.Statfs_t
		require.NoError(t, syscall.Statfs(dir, &disk))
		require.NoError(t, syscall.Mount("none", dir, "tmpfs", syscall.MS_REMOUNT, fmt.Sprint("size=", int64(disk.Blocks-disk.Bfree)*disk.Bsize+free)))
	}
}

// fill tries an operation with no room, and then with more by a factor each time, until it succeeds. It returns how often it could not.
func fill(t *testing.T, o *operation, name string, growth float64) (failures int) {
	for free, done := int64(0), false; !done; free = max(8192, int64(float64(free)*growth)) {
		ok := t.Run(fmt.Sprintf("%s with %d bytes", name, free), func(t *testing.T) {
			s, leave := o.start.onSmallDisk(t)
			leave(free)
			output, err := s.command(o.args...).CombinedOutput()
			if done = err == nil; !done {
				failures++
				require.Regexp(t, "tidings: .*(the disk is full|no space left on device)", string(output))
			}
			o.requireWhole(s)
			if leave(0); name != "migration" {
				require.Contains(t, s.do("status"), "cn stocks")
			}
			leave(roomy)
			o.requireResumes(s)
		})
		done = done || !ok
	}
	return failures
}

func TestAFullDiskLosesNothingAndCanBeCleaned(t *testing.T) {
	t.Parallel()
	if !mayMount(t) {
		return
	}
	o := prepare(t, demo(t), "ngram")
	require.GreaterOrEqual(t, fill(t, o, "ngram", 24), 3)

	o.start.do(o.args...)
	o.start.do("runs", "delete", "--yes", "ngram")
	s, leave := o.start.onSmallDisk(t)
	leave(0)
	s.do("evaluate", "reversal")
	s.do("clean")
	require.Empty(t, s.glob("workspace/artifacts/*"))
}
