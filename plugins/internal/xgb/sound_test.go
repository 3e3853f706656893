package xgb_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/xgb"
)

func TestAModelWhoseIndicesLeadAstrayIsNotSound(t *testing.T) {
	r := load(t)
	fit, err := r.train(t.Context(), r.Cases[0], nil, ignore)
	require.NoError(t, err)
	require.True(t, fit.Model.IsSound(r.Training.Width))
	assert.False(t, fit.Model.IsSound(r.Training.Width+1))
	for key, value := range map[string]string{
		"left_children": "0", "right_children": "100000", "split_indices": "100000", "split_type": "1", "tree_info": "7", "iteration_indptr": "-1",
	} {
		changed := regexp.MustCompile(`"`+key+`":\[\d+`).ReplaceAll(fit.Model, []byte(`"`+key+`":[`+value))
		assert.False(t, xgb.Model(changed).IsSound(r.Training.Width), key)
	}
}
