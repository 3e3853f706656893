package expression

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestBuiltInParses(t *testing.T) {
	var s Set
	require.NoError(t, s.Parse("expressions.txt", BuiltIn))
}
