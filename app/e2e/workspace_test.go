// Package e2e_test drives the built programs as a user would. Run it through make test.
package e2e_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tidings/core/evaluate"
	"tidings/core/store"
	"tidings/core/study"
)

const program = "../../bin/tidings"

type workspace struct {
	t   *testing.T
	dir string
	env []string
}

func newWorkspace(t *testing.T) workspace {
	t.Helper()
	require.FileExists(t, program, "build the programs with make first")
	return workspace{t: t, dir: filepath.Join(t.TempDir(), "workspace")}
}

func (w workspace) command(args ...string) *exec.Cmd {
	command := exec.Command(program, append([]string{"-w", w.dir}, args...)...)
	command.Env = append(os.Environ(), w.env...)
	return command
}

// do runs a command that must succeed, and returns its standard output.
func (w workspace) do(args ...string) string {
	w.t.Helper()
	var stderr bytes.Buffer
	command := w.command(args...)
	command.Stderr = &stderr
	output, err := command.Output()
	require.NoError(w.t, err, "tidings %v: %s", args, &stderr)
	return string(output)
}

// refusal runs a command that must fail, and returns what it says.
func (w workspace) refusal(args ...string) string {
	w.t.Helper()
	output, err := w.command(args...).CombinedOutput()
	require.Error(w.t, err, "tidings %v", args)
	return string(output)
}

// ask runs a command with --json, whose output must be exactly one value.
func ask[T any](w workspace, args ...string) T {
	w.t.Helper()
	var value T
	require.NoError(w.t, json.Unmarshal([]byte(w.do(append(args, "--json")...)), &value))
	return value
}

func (w workspace) load(args ...string) store.ImportReport {
	w.t.Helper()
	return ask[store.ImportReport](w, append([]string{"import"}, args...)...)
}

func (w workspace) run(args ...string) study.Record {
	w.t.Helper()
	return ask[study.Record](w, append([]string{"run"}, args...)...)
}

func (w workspace) evaluate(args ...string) evaluate.Result {
	w.t.Helper()
	return ask[evaluate.Result](w, append([]string{"evaluate"}, args...)...)
}

// export returns the rows of an export, header first.
func (w workspace) export(args ...string) [][]string {
	w.t.Helper()
	path := filepath.Join(w.t.TempDir(), "export.csv")
	w.do(append([]string{"export", "-o", path}, args...)...)
	return readCSV(w.t, path)
}

func readCSV(t *testing.T, path string) [][]string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(data), "\ufeff"))).ReadAll()
	require.NoError(t, err)
	return rows
}

// factor returns a factor's values by "date ticker", up to a date.
func (w workspace) factor(name, last string) map[string]float64 {
	w.t.Helper()
	values := map[string]float64{}
	for _, row := range w.export("factor", name)[1:] {
		if row[0] <= last {
			v, err := strconv.ParseFloat(row[2], 64)
			require.NoError(w.t, err)
			values[row[0]+" "+row[1]] = v
		}
	}
	return values
}

// contents hashes every file of the workspace.
func (w workspace) contents() map[string][32]byte {
	w.t.Helper()
	files := map[string][32]byte{}
	require.NoError(w.t, filepath.WalkDir(w.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		files[path] = sha256.Sum256(data)
		return err
	}))
	return files
}

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func writeCSV(t *testing.T, rows [][]string) string {
	t.Helper()
	var content strings.Builder
	require.NoError(t, csv.NewWriter(&content).WriteAll(rows))
	return writeFile(t, "rows.csv", content.String())
}

// repeatOnly leaves what a repeat on newer data leaves if it is killed after storing one seed or setting.
func (w workspace) repeatOnly(part string) {
	w.t.Helper()
	stored, err := store.Open(w.t.Context(), w.dir)
	require.NoError(w.t, err)
	info, panel, err := stored.Factor(w.t.Context(), part)
	require.NoError(w.t, err)
	later, err := study.RecordOf(info)
	require.NoError(w.t, err)
	later.Started, later.DataHash = later.Started.Add(time.Hour), "newer"
	require.NoError(w.t, stored.SaveRun(w.t.Context(), part, later, panel, nil))
	require.NoError(w.t, stored.Close())
}
