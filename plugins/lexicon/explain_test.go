package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/sdk"
)

func TestEachTermGetsItsShareOfTheMeanAtItsOwnCharacters(t *testing.T) {
	job := jobOf(t, defaultParams(), sdk.Document{Title: "😀利好", Body: "not Strong"})
	explanations, err := lexicon{}.Explain(t.Context(), sdk.ExplainJob{ScoreJob: job})
	require.NoError(t, err)
	assert.Equal(t, []sdk.Span{{Start: 1, End: 3, Term: "利好", Weight: 0.5}, {Start: 8, End: 14, Term: "strong (negated)", Weight: -0.5}}, explanations[0].Spans)
}
