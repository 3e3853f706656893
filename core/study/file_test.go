package study_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/study"
)

func TestASharedParameterReplacesOnlyItsOwnInEveryRun(t *testing.T) {
	file := "[[run]]\nplugin = 'a'\n[[run]]\nplugin = 'b'\nparams = { epochs = 9, mode = 'slow' }"
	specs, err := study.Parse("study.toml", []byte(file), study.Shared{Texts: "news", Params: map[string]any{"epochs": "1"}})
	require.NoError(t, err)
	assert.Equal(t, map[string]any{"epochs": "1"}, specs[0].Params)
	assert.Equal(t, map[string]any{"epochs": "1", "mode": "slow"}, specs[1].Params)
}
