package main

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/torch"
	"tidings/plugins/sdk"
)

func plan(t *testing.T, p params) (sdk.Plan, error) {
	return offline(t).Plan(t.Context(), toJSON(t, p), sdk.DeviceCPU)
}

// altered returns the parameters that score with a copy of the fixture, with some of its configuration replaced.
func altered(t *testing.T, changes string) params {
	p := with(t, fineTuned)
	p.Model = filepath.Join(t.TempDir(), "model")
	require.NoError(t, os.CopyFS(p.Model, os.DirFS("testdata/classifier")))
	path := filepath.Join(p.Model, configFile)
	keys := readJSON[map[string]json.RawMessage](t, path)
	var changed map[string]json.RawMessage
	require.NoError(t, json.Unmarshal([]byte(changes), &changed))
	maps.Copy(keys, changed)
	require.NoError(t, os.WriteFile(path, toJSON(t, keys), 0o644))
	return p
}

func TestThePlanNamesTheCheckpointAndEveryFileRead(t *testing.T) {
	got, err := plan(t, with(t, `{"model":"testdata/legacy","model_date":"2020-01-31"}`))
	require.NoError(t, err)
	folder, err := filepath.Abs("testdata/legacy")
	require.NoError(t, err)
	assert.Equal(t, sdk.Plan{
		Fields:      []sdk.Field{sdk.Title, sdk.Body},
		Target:      sdk.Target{Kind: sdk.LabelOrReturn, Horizon: 5},
		Aggregation: sdk.Aggregation{Kind: sdk.DecayedSum, Days: 30},
		Device:      "cpu", Precision: "float32", OneCore: true,
		Outside: []sdk.Resource{{
			Kind: "checkpoint", Name: "testdata/legacy", Date: "2020-01-31",
			Files: []string{folder + "/config.json", folder + "/vocab.txt", folder + "/pytorch_model.bin"},
		}},
	}, got)
}

func TestWithoutFineTuningThePlanHasNoTarget(t *testing.T) {
	got, err := plan(t, with(t, fineTuned))
	require.NoError(t, err)
	assert.Equal(t, sdk.NoTarget, got.Target.Kind)
}

func TestPresetsChooseTheEnglishModelAndNoOutsideKnowledge(t *testing.T) {
	presets := map[string]params{}
	for _, preset := range offline(t).Describe().Presets {
		presets[preset.Name] = with(t, string(preset.Params))
	}
	_, err := plan(t, presets["english"])
	require.ErrorContains(t, err, "model google-bert/bert-base-uncased: it is not in the cache")
	got, err := plan(t, presets["scratch"])
	require.NoError(t, err)
	assert.Empty(t, got.Outside)
}

func TestPlanRefusesWithTheCauseAndTheFix(t *testing.T) {
	noWeights := altered(t, `{}`)
	require.NoError(t, os.Remove(filepath.Join(noWeights.Model, "model.safetensors")))
	for want, p := range map[string]params{
		`bert-base-chinese: it is not in the cache.*name a checkpoint's folder`: defaultParams(),
		`no such folder; give the path`:                                         with(t, `{"model":"/no/such/model"}`),
		`no such file as config.json; name a whole`:                             with(t, `{"model":"testdata"}`),
		`model.safetensors or pytorch_model.bin; name a whole`:                  noWeights,
		`finetune=false needs a model.*--param model=`:                          with(t, `{"finetune":false}`),
		`a BertModel, not a classifier.*drop finetune=false`:                    with(t, `{"model":"testdata/legacy","finetune":false}`),
		`add --param finetune=false`:                                            with(t, `{"model":"scratch","labels":"a,b"}`),
		`YYYY-MM-DD`:                                                            with(t, `{"model":"scratch","model_date":"2020"}`),
		`architecture is roberta, not BERT; choose`:                             altered(t, `{"model_type":"roberta","hidden_size":[1]}`),
		`positions are relative_key.*choose`:                                    altered(t, `{"position_embedding_type":"relative_key"}`),
		`impossible sizes`:                                                      altered(t, `{"num_attention_heads":5}`),
		`tokenizer has 140 pieces but its weights have 9`:                       altered(t, `{"vocab_size":9}`),
		`not a choice between two or more`:                                      altered(t, `{"id2label":{"0":"LABEL_0"}}`),
		`\(LABEL_0, LABEL_1\) is unclear.*--param labels=`:                      altered(t, `{"id2label":null}`),
	} {
		_, err := plan(t, p)
		require.Error(t, err, want)
		assert.Regexp(t, want, err.Error())
	}
}

func TestWeightsThatContradictTheConfigurationAreRefused(t *testing.T) {
	for changes, want := range map[string]string{
		`{"num_hidden_layers":4}`:  "lack bert.encoder.layer.3.attention.self.query.weight",
		`{"intermediate_size":21}`: "has the shape [20 12], but config.json implies [21 12]",
	} {
		_, err := offline(t).Score(t.Context(), scoreJob(t, altered(t, changes), "", "增长"))
		assert.ErrorContains(t, err, want)
	}
}

func TestCUDAWithoutAGPUIsRefusedAndAutoTakesTheCPU(t *testing.T) {
	if slices.Contains(torch.Devices(), sdk.DeviceCUDA) {
		t.Skip("this machine has a GPU")
	}
	scratch := toJSON(t, with(t, `{"model":"scratch"}`))
	_, err := offline(t).Plan(t.Context(), scratch, sdk.DeviceCUDA)
	require.Error(t, err)
	assert.Regexp(t, "CUDA was requested, but.*--device cpu", err.Error())
	got, err := offline(t).Plan(t.Context(), scratch, sdk.DeviceAuto)
	require.NoError(t, err)
	assert.Equal(t, "cpu", got.Device)
}
