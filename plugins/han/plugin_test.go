package main

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/sdk"
)

func TestThePlanAsksForWindowsAndDeclaresAVectorFile(t *testing.T) {
	path := randomVectors(t, 8)
	params := with(t, `{"days":7,"per_day":2,"classes":3,"vectors":%q,"vectors_date":"2018-05-01"}`, path)
	plan, err := (&plugin{}).Plan(t.Context(), params, sdk.DeviceCPU)
	require.NoError(t, err)
	assert.Equal(t, sdk.Shape{Days: 7, PerDay: 2}, plan.Shape)
	assert.Equal(t, sdk.Target{Kind: sdk.ReturnTarget, Horizon: 1, Cuts: []float64{-0.0041, 0.0087}}, plan.Target)
	assert.Equal(t, []sdk.Resource{{Kind: "word vectors", Name: "vectors.txt", Files: []string{path}, Date: "2018-05-01"}}, plan.Outside)
}

func TestThePlanRefusesBadSettingsAndFiles(t *testing.T) {
	for cause, params := range map[string]json.RawMessage{
		"width 5, but width is 8": with(t, `{"vectors":%q}`, randomVectors(t, 5)),
		"cut short":               with(t, `{"vectors":%q}`, writeFile(t, "3 2\nup 1 2\n")),
		"no such file":            with(t, `{"vectors":"absent.vec"}`),
		"YYYY-MM-DD":              with(t, `{"vectors_date":"May 2018"}`),
		"make down_cut the lower": with(t, `{"classes":3,"down_cut":0.1}`),
		"the pace must not fall":  with(t, `{"self_paced":true,"first_pace":20}`),
	} {
		_, err := (&plugin{}).Plan(t.Context(), params, sdk.DeviceCPU)
		assert.ErrorContains(t, err, cause)
	}
}

func TestPresetsNameOnlyParametersThatExist(t *testing.T) {
	for _, preset := range (&plugin{}).Describe().Presets {
		decoder := json.NewDecoder(bytes.NewReader(preset.Params))
		decoder.DisallowUnknownFields()
		assert.NoError(t, decoder.Decode(&params{}), preset.Name)
	}
}
