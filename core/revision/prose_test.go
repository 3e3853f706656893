package revision_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tidings/core/revision"
)

func TestProseComesBackAsItWasStored(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := revision.Prose{Unread: rapid.Bool().Draw(t, "unread")}
		if p.Revision = rapid.Ptr(rapid.Float64(), true).Draw(t, "revision"); p.Revision != nil {
			p.Year = rapid.IntRange(0, 9999).Draw(t, "year")
		}
		if profits := rapid.MapOf(rapid.IntRange(0, 9999), rapid.Float64()).Draw(t, "profits"); len(profits) > 0 {
			p.Profits = profits
		}
		require.Equal(t, p, revision.ReadProse(string(p.AppendTo(nil))))
	})
}
