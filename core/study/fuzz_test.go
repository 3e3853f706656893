package study_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"tidings/core/study"
)

func FuzzAStudyFileIsCheckedOrRefusedByName(f *testing.F) {
	const run = "[[run]]\nplugin = \"lexicon\"\ntexts = \"news\"\nname = \"a\"\nstart = 2021-03-04\n"
	f.Add(run + "[run.params]\nk = [1, 2]\n")
	f.Add(run + "[[blend]]\nname = \"b\"\nfactors = [\"a\", \"a\"]\n[[sentiment]]\nfrom = \"2021-03-04\"\n")
	f.Add("\ufeff[[run]]\nunknown = 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := study.Parse("study.toml", []byte(text), study.Shared{})
		if err != nil {
			require.ErrorContains(t, err, "study.toml")
			return
		}
		require.NotEmpty(t, s.Runs)
		for _, spec := range s.Runs {
			require.NoError(t, spec.Check())
		}
	})
}
