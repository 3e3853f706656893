package e2e_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// world is a generated market as the rows of its two files. It runs from January 2021 to June 2022.
type world struct {
	prices, texts [][]string
}

func generate(t *testing.T, stocks, signal, seed string, more ...string) world {
	t.Helper()
	w := newWorkspace(t)
	w.do(append([]string{"demo", "--data-only", "--stocks", stocks, "--days", "360", "--signal", signal, "--seed", seed}, more...)...)
	return world{w.export("prices"), w.export("texts")}
}

func (m world) open(t *testing.T) workspace {
	t.Helper()
	w := newWorkspace(t)
	require.Zero(t, w.load("prices", writeCSV(t, m.prices)).Rejected)
	require.Zero(t, w.load("texts", writeCSV(t, m.texts), "--name", "news", "--label-known", "at-publication").Rejected)
	return w
}

// withFuture keeps what m knew at a day's close, and takes all that follows from other.
func (m world) withFuture(day string, other world) world {
	splice := func(own, others [][]string, isPast func(stamp string) bool) [][]string {
		past := slices.DeleteFunc(slices.Clone(own[1:]), func(row []string) bool { return !isPast(row[0]) })
		future := slices.DeleteFunc(slices.Clone(others[1:]), func(row []string) bool { return isPast(row[0]) })
		return slices.Concat(own[:1], past, future)
	}
	return world{
		splice(m.prices, other.prices, func(date string) bool { return date <= day }),
		splice(m.texts, other.texts, func(stamp string) bool { return stamp != day && stamp < day+"T15:00:00" }),
	}
}

// leaking stamps every text one day early, so that a study of it reads tomorrow's news.
func (m world) leaking() world {
	texts := slices.Clone(m.texts)
	for i, row := range texts[1:] {
		date, _ := time.Parse(time.DateOnly, row[0][:10])
		texts[i+1] = slices.Concat([]string{date.AddDate(0, 0, -1).Format(time.DateOnly) + row[0][10:]}, row[1:])
	}
	return world{m.prices, texts}
}

// plugins gives each plugin's run. Those that train get two folds, from July 2021 and January 2022.
func plugins() map[string][]string {
	runs := map[string][]string{
		"lexicon": {"lexicon"}, "vendor-label": {"vendor-label"}, "ngram": {"ngram"}, "bert": {"bert", "--preset", "scratch"},
		"farmpredict": {"farmpredict"}, "sestm": {"sestm"},
		"w2v-forest": {"w2v-forest", "--param", "width=32", "--param", "trees=30"}, "w2v-svm": {"w2v-svm", "--param", "width=32", "--param", "landmarks=128"},
		"han": {"han", "--preset", "small", "--param", "epochs=3", "--param", "vector_passes=30"},
	}
	for _, name := range reportPlugins() {
		runs[name] = []string{name, "--window", "30"} // the planted drift lasts three weeks
	}
	for name := range runs {
		runs[name] = append(runs[name], "--texts", "news", "--train-months", "6", "--test-months", "6", "--device", "cpu")
	}
	return runs
}

func reportPlugins() []string { return []string{"rptf", "rprf", "rpbf", "rpnn", "wfr"} }

// moved counts the values that are in only one of two factors or differ by more than 1e-5.
func moved(a, b map[string]float64) (count int) {
	for cell, v := range a {
		if other, ok := b[cell]; !ok || math.Abs(v-other) > 1e-5 {
			count++
		}
	}
	for cell := range b {
		if _, ok := a[cell]; !ok {
			count++
		}
	}
	return count
}

func TestEveryPluginFindsThePlantedSignalNothingInNoiseAndNoFuture(t *testing.T) {
	const day = "2022-01-05" // just after the second cut-off
	news := []world{generate(t, "150", "2", "1"), generate(t, "100", "0", "2")}
	reports := []world{generate(t, "150", "2", "1", "--reports"), generate(t, "100", "0", "2", "--reports")}
	var listed []string
	for _, plugin := range ask[[]struct{ Name string }](newWorkspace(t), "plugins") {
		listed = append(listed, plugin.Name)
	}
	for _, name := range listed {
		args := plugins()[name]
		require.NotNil(t, args, "%s needs a run in this test", name)
		t.Run(name, func(t *testing.T) {
			signal, noise := news[0], news[1]
			if slices.Contains(reportPlugins(), name) {
				signal, noise = reports[0], reports[1]
			}
			changed := signal.withFuture(day, noise)
			study := func(m world) workspace {
				w := m.open(t)
				w.run(args...)
				return w
			}
			planted := study(signal)
			found := planted.evaluate(name, "--horizon", "5").RankIC
			assert.Greater(t, *found.Mean, 0.05)
			assert.Greater(t, *found.T, 4.0)

			nothing := study(noise).evaluate(name, "--horizon", "5").RankIC
			assert.Greater(t, nothing.Days, 200)
			assert.InDelta(t, 0, *nothing.T, 3)
			t.Logf("Rank IC %.3f (t %.1f) with the signal, %.3f (t %.1f) in noise", *found.Mean, *found.T, *nothing.Mean, *nothing.T)

			assert.Zero(t, moved(planted.factor(name, day), study(changed).factor(name, day)), "the future moved the past")
			assert.NotZero(t, moved(study(signal.leaking()).factor(name, day), study(changed.leaking()).factor(name, day)), "a leak of one day went unnoticed")
		})
	}
	assert.Len(t, listed, len(plugins()))
}

func TestTheNewsDaysOwnJumpIsEarnedOnlyByALeak(t *testing.T) {
	noise := generate(t, "100", "0", "3")
	t0 := func(m world) float64 {
		w := m.open(t)
		w.run("vendor-label", "--texts", "news", "--trade", "same-close", "--lead-minutes", "1", "--window", "7")
		return *w.evaluate("vendor-label", "--horizon", "1", "--min-stocks", "20").RankIC.T
	}
	assert.InDelta(t, 0, t0(noise), 3)
	assert.Greater(t, t0(noise.leaking()), 6.0)
}
