//go:build linux

package mishaps_test

import (
	"database/sql"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/store"
)

// operation is a command, the site that it starts from, and what it does there when left alone.
type operation struct {
	start site
	args  []string
	// inSteps says that each part of the state changes all or nothing, but not all parts at once.
	inSteps bool
	// then is run after the command has succeeded, to show that the workspace still serves.
	then          func(site)
	before, after state
	duration      time.Duration
}

func runOf(plugin string, more ...string) []string {
	return append([]string{"run", plugin, "--texts", "synthetic-news", "--train-months", "4", "--test-months", "2"}, more...)
}

func demo(t *testing.T) site {
	t.Helper()
	s := newSite(t)
	s.do("demo", "--data-only", "--stocks", "50", "--days", "200")
	return s
}

// prepare sets an operation up on a copy of the demo, and runs it once undisturbed.
func prepare(t *testing.T, demo site, name string) *operation {
	t.Helper()
	s := demo.copy(t)
	o := &operation{start: s, then: func(site) {}}
	replacing := func(file string) string {
		require.NoError(t, os.WriteFile(s.path(file), []byte("the old file"), 0o600))
		return file
	}
	switch name {
	case "import prices":
		enlarge(s)
		s.do("export", "prices", "-o", "prices.csv")
		early, _ := split(s, "prices.csv", "2021-02")
		require.NoError(t, os.RemoveAll(s.path("workspace")))
		s.do("import", "prices", early)
		o.args = []string{"import", "prices", "prices.csv"}
	case "import texts":
		large := newSite(t)
		enlarge(large)
		large.do("export", "texts", "synthetic-news", "-o", s.path("texts.csv"))
		o.args = []string{"import", "texts", "texts.csv", "--name", "again"}
	case "migration":
		s.do("run", "lexicon", "--texts", "synthetic-news")
		backToFormatOne(s)
		o.args = []string{"imports"}
	case "export":
		o.args = []string{"export", "prices", "-o", replacing("out/prices.csv")}
	case "report":
		o.args = []string{"report", "reversal", "-o", replacing("out/chart.csv"), "--chart", "cumulative-rank-ic"}
	case "ngram":
		o.args = runOf("ngram")
	case "rpbf":
		o.args = runOf("rpbf", "--target", "label", "--param", "trees=20")
	case "rpnn":
		o.args = runOf("rpnn", "--target", "label", "--param", "epochs=2", "--param", "hidden=8", "--param", "width=8", "--param", "vector_passes=2")
	case "today": // with a new fold to train
		s.do("export", "prices", "-o", "prices.csv")
		s.do("export", "texts", "synthetic-news", "-o", "texts.csv")
		prices, newPrices := split(s, "prices.csv", "2021-08-20")
		texts, newTexts := split(s, "texts.csv", "2021-08-20")
		require.NoError(t, os.RemoveAll(s.path("workspace")))
		s.do("import", "prices", prices)
		s.do("import", "texts", texts, "--name", "synthetic-news")
		s.do(runOf("ngram")...)
		s.do("today", "ngram", "--top", "10", "--neutralise", "none")
		o.args, o.inSteps = []string{"today", "ngram", "--prices", newPrices, "--texts", newTexts}, true
	case "backup":
		s.do(runOf("ngram")...)
		o.args = []string{"backup", "out/backup.zip"}
	case "clean":
		s.do(runOf("ngram", "--max-train", "100")...)
		s.do(runOf("ngram")...)
		o.args = []string{"clean"}
		o.then = func(s site) { assert.Regexp(s.t, `"reused": 3,(?s:.*)"scored": 0,`, s.do(runOf("ngram", "--json")...)) }
	default:
		t.Fatalf("there is no operation %q", name)
	}
	undisturbed, began := s.copy(t), time.Now()
	undisturbed.do(o.args...)
	o.duration, o.before, o.after = time.Since(began), s.state(), undisturbed.state()
	require.Equal(t, name == "clean", maps.Equal(o.before, o.after), "the state must show what %s does", name)
	return o
}

// enlarge makes a demo whose imports outgrow SQLite's cache, and so reach the disk before they commit.
func enlarge(s site) {
	require.NoError(s.t, os.RemoveAll(s.path("workspace")))
	s.do("demo", "--data-only", "--stocks", "150", "--days", "400", "--news", "0.3")
}

// split divides a file's rows, which begin with a date, into those before a day and the rest.
func split(s site, file, day string) (early, late string) {
	content, err := os.ReadFile(s.path(file))
	require.NoError(s.t, err)
	header, rows, _ := strings.Cut(string(content), "\n")
	parts := map[bool][]string{}
	for row := range strings.Lines(rows) {
		parts[row < day] = append(parts[row < day], row)
	}
	early, late = "early-"+file, "late-"+file
	for isEarly, name := range map[bool]string{true: early, false: late} {
		require.NotEmpty(s.t, parts[isEarly])
		require.NoError(s.t, os.WriteFile(s.path(name), []byte(header+"\n"+strings.Join(parts[isEarly], "")), 0o600))
	}
	return early, late
}

// backToFormatOne moves a workspace's data into a database that only the first migration has touched.
func backToFormatOne(s site) {
	present := filepath.Join(scratch(s.t), "tidings.db")
	require.NoError(s.t, os.Rename(s.path("workspace", "tidings.db"), present))
	script, err := os.ReadFile("../../../core/store/migrations/0001_workspace.sql")
	require.NoError(s.t, err)
	db, err := sql.Open("sqlite", s.path("workspace", "tidings.db"))
	require.NoError(s.t, err)
	db.SetMaxOpenConns(1) // an attachment belongs to its connection
	_, err = db.Exec("PRAGMA journal_mode = WAL;" + string(script) + "PRAGMA user_version = 1")
	require.NoError(s.t, err)
	var copyAll string
	require.NoError(s.t, db.QueryRow(`SELECT group_concat(printf('INSERT INTO main.%s SELECT %s FROM present.%s', t.name,
		(SELECT group_concat(name) FROM pragma_table_info(t.name)), t.name), ';') FROM sqlite_schema t WHERE type = 'table' AND name NOT LIKE 'sqlite%'`).Scan(&copyAll))
	_, err = db.Exec("ATTACH ? AS present;"+copyAll, present)
	require.NoError(s.t, errors.Join(err, db.Close()))
}

// requireWhole checks what an operation that was cut short has left.
func (o *operation) requireWhole(s site) {
	s.t.Helper()
	now := s.state()
	if o.inSteps {
		for _, part := range slices.Concat(slices.Collect(maps.Keys(now)), slices.Collect(maps.Keys(o.before))) {
			require.Contains(s.t, []string{o.before[part], o.after[part]}, now[part], part)
		}
	} else if !maps.Equal(now, o.after) {
		require.Equal(s.t, o.before, now, "it is neither as before nor as after")
	}
}

// requireResumes repeats the operation, which must then leave what it leaves undisturbed, and no litter.
func (o *operation) requireResumes(s site) {
	s.t.Helper()
	s.do(o.args...)
	require.Equal(s.t, o.after, s.state())
	w, err := store.Open(s.t.Context(), s.path("workspace"))
	require.NoError(s.t, err)
	require.NoError(s.t, errors.Join(w.Verify(s.t.Context()), w.Close()))
	require.Empty(s.t, s.glob("workspace/artifacts/staging-*.[0-9]*"))
	sockets, _ := filepath.Glob(filepath.Join(s.temporary, "*", "*"))
	require.Empty(s.t, sockets)
	o.then(s)
}
