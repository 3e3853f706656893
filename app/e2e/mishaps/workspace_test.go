//go:build linux

// Package mishaps_test kills the built programs, fills their disk and runs them side by side, and
// compares what is left with an undisturbed workspace.
package mishaps_test

import (
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	_ "modernc.org/sqlite"
)

// site is a folder that holds a workspace, and the folder out for what commands write. Commands run in it.
type site struct {
	t         *testing.T
	dir       string
	temporary string
}

// scratch is t.TempDir with a path short enough for sockets.
func scratch(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "mishap") //nolint:usetesting // see above
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func newSite(t *testing.T) site {
	t.Helper()
	s := site{t, scratch(t), scratch(t)}
	require.NoError(t, os.Mkdir(s.path("out"), 0o700))
	return s
}

func (s site) path(names ...string) string {
	return filepath.Join(append([]string{s.dir}, names...)...)
}

func (s site) copyTo(t *testing.T, dir string) site {
	t.Helper()
	require.NoError(t, os.CopyFS(dir, os.DirFS(s.dir)))
	return site{t, dir, scratch(t)}
}

func (s site) copy(t *testing.T) site { return s.copyTo(t, scratch(t)) }

// command starts a session of its own, by which its processes are known.
func (s site) command(args ...string) *exec.Cmd {
	program, err := filepath.Abs("../../../bin/tidings")
	require.NoError(s.t, err)
	command := exec.CommandContext(s.t.Context(), program, append([]string{"-w", "workspace"}, args...)...)
	command.Dir, command.Env = s.dir, append(os.Environ(), "TMPDIR="+s.temporary, "TIDINGS_PLUGINS="+s.dir, "TIDINGS_LANG=en", "CUDA_VISIBLE_DEVICES=")
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return command
}

// do runs a command that must succeed, and returns all that it printed.
func (s site) do(args ...string) string {
	s.t.Helper()
	output, err := s.command(args...).CombinedOutput()
	require.NoError(s.t, err, "tidings %v: %s", args, output)
	return string(output)
}

func (s site) refusal(args ...string) string {
	s.t.Helper()
	output, err := s.command(args...).CombinedOutput()
	require.Error(s.t, err, "tidings %v: %s", args, output)
	return string(output)
}

func (s site) glob(pattern string) []string {
	paths, _ := filepath.Glob(s.path(pattern)) // the patterns are valid
	return paths
}

// state holds a digest of each part of a site that a user could miss.
type state map[string]string

// state reads a copy of the database with plain SQL, so that neither Tidings' code nor a recovery comes into it.
func (s site) state() state {
	s.t.Helper()
	copied, parts := scratch(s.t), state{}
	defer os.RemoveAll(copied)
	for _, path := range s.glob("workspace/tidings.db*") {
		content, err := os.ReadFile(path)
		require.NoError(s.t, errors.Join(err, os.WriteFile(filepath.Join(copied, filepath.Base(path)), content, 0o600)))
	}
	db, err := sql.Open("sqlite", filepath.Join(copied, "tidings.db"))
	require.NoError(s.t, err)
	defer db.Close()
	add := func(part string, content []byte) {
		parts[part] = fmt.Sprintf("%.6x", sha256.Sum256(append(content, parts[part]...)))
	}
	var verdict string
	var hasLists bool
	require.NoError(s.t, db.QueryRow(`SELECT (SELECT * FROM pragma_integrity_check) || (SELECT count(*) FROM pragma_foreign_key_check),
		EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'lists')`).Scan(&verdict, &hasLists))
	require.Equal(s.t, "ok0", verdict)
	queries := []string{
		"SELECT 'format', user_version FROM pragma_user_version",
		"SELECT 'format', name FROM sqlite_schema ORDER BY name",
		"SELECT 'imports of ' || kind, name FROM imports ORDER BY id",
		"SELECT 'securities', ticker FROM securities ORDER BY id",
		"SELECT 'texts', identity || title || body FROM documents ORDER BY id",
		"SELECT 'texts', entries FROM mentions ORDER BY id",
		"SELECT dataset, dates || securities || field || cells FROM blocks JOIN chunks ON block_id = id ORDER BY id, field",
		"SELECT 'factor:' || name, scores FROM factors JOIN run_scores USING (run_id) ORDER BY name, part",
	}
	if hasLists {
		queries = append(queries, "SELECT 'lists', ranking || coalesce(record -> 'orders', '') FROM lists ORDER BY id")
	}
	for _, query := range queries {
		eachRow(s.t, db, query, add)
	}
	for _, path := range s.glob("out/*") {
		content, err := os.ReadFile(path)
		require.NoError(s.t, err)
		if filepath.Ext(path) == ".zip" && len(content) > 100 { // its times differ, so what counts is what it restores
			restored := newSite(s.t)
			restored.do("restore", path)
			content = fmt.Append(nil, restored.state(), len(restored.glob("workspace/artifacts/*/*")))
		}
		add("file "+filepath.Base(path), content)
	}
	return parts
}

func eachRow(t *testing.T, db *sql.DB, query string, visit func(part string, content []byte)) {
	t.Helper()
	rows, err := db.Query(query)
	require.NoError(t, err)
	defer rows.Close()
	for rows.Next() {
		var part string
		var content []byte
		require.NoError(t, rows.Scan(&part, &content))
		visit(part, content)
	}
	require.NoError(t, rows.Err())
}
