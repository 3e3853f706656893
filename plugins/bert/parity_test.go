package main

import (
	"context"
	"encoding/json"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/hub"
	"tidings/plugins/internal/hub/weights"
	"tidings/plugins/internal/torch"
	"tidings/plugins/sdk"
)

// reference is what bench/bert/reference.py recorded of transformers.
type reference struct {
	Model      string
	Classifier weights.Set
	Texts      []string
	Logits     [][]float32
	Classes    []int
	Params     json.RawMessage
	Losses     []float64
}

func readJSON[T any](t testing.TB, path string) T {
	t.Helper()
	encoded, err := os.ReadFile(path)
	require.NoError(t, err)
	var decoded T
	require.NoError(t, json.Unmarshal(encoded, &decoded))
	return decoded
}

// forEachReference runs check on the fixtures, and on the real checkpoints of `make check-bert`.
func forEachReference(t *testing.T, pattern string, check func(*testing.T, reference)) {
	forEachFile(t, os.Getenv("TIDINGS_BERT_REFERENCE"), "check-bert", pattern, check)
}

func forEachFile[T any](t *testing.T, recorded, target, pattern string, check func(*testing.T, T)) {
	for _, folder := range []string{"testdata", recorded} {
		if folder == "" {
			t.Run("real", func(t *testing.T) { t.Skipf("run make %s for real checkpoints", target) })
			continue
		}
		paths, _ := filepath.Glob(filepath.Join(folder, pattern))
		require.NotEmpty(t, paths)
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) { check(t, readJSON[T](t, path)) })
		}
	}
}

// tolerance is tighter for the fixtures, whose outputs a mistake would move less.
func (r reference) tolerance() float64 {
	if strings.HasPrefix(r.Model, "testdata/") {
		return 3e-6
	}
	return 1e-4
}

// load returns the reference's model with the classifier that transformers used.
func (r reference) load(t *testing.T) (checkpoint, []sdk.Class) {
	c, err := load(t.Context(), hub.FromEnvironment(io.Discard), r.Model)
	require.NoError(t, err)
	for name, array := range r.Classifier {
		c.weights[name] = array
	}
	var classes []sdk.Class
	for i := range r.Logits[0] {
		classes = append(classes, sdk.Class{Name: strconv.Itoa(i)})
	}
	c.config = c.config.withClasses(classes)
	return c, classes
}

// classify returns the logits of each text, from a checkpoint in memory.
func (c checkpoint) classify(ctx context.Context, texts encoded, device torch.Device, report func(sdk.Progress)) (logits [][]float32, err error) {
	m := newResident(c, device)
	defer m.free()
	err = m.run(func(n *network) error {
		logits, err = n.infer(ctx, texts, false, report)
		return err
	})
	return logits, err
}

func (r reference) largestLogitError(t *testing.T, c checkpoint, device torch.Device) float64 {
	logits, err := c.classify(t.Context(), c.encode(r.Texts, 128), device, func(sdk.Progress) {})
	require.NoError(t, err)
	return largestDifference(t, slices.Concat(r.Logits...), slices.Concat(logits...))
}

func largestDifference[T float32 | float64](t *testing.T, want, got []T) float64 {
	require.Len(t, got, len(want))
	largest := 0.0
	for i := range want {
		largest = max(largest, math.Abs(float64(want[i]-got[i])))
	}
	return largest
}

// fullPrecision is a GPU where there is one, so that the same tests check it.
func fullPrecision(t *testing.T) torch.Device {
	device, err := params{Precision: "float32"}.device(sdk.DeviceAuto)
	require.NoError(t, err)
	return device
}

func TestLogitsMatchTransformers(t *testing.T) {
	forEachReference(t, "*.logits.json", func(t *testing.T, r reference) {
		c, _ := r.load(t)
		difference := r.largestLogitError(t, c, fullPrecision(t))
		t.Logf("%d texts, largest difference %.1e", len(r.Texts), difference)
		assert.Less(t, difference, r.tolerance())
	})
}

func TestOptimiserStepsGivePyTorchsLosses(t *testing.T) {
	forEachReference(t, "*.steps.json", func(t *testing.T, r reference) {
		for _, pads := range []bool{false, true} {
			device := fullPrecision(t)
			device.Pads = pads
			c, classes := r.load(t)
			c.config.Dropout, c.config.AttentionDropout = 0, 0
			p := defaultParams()
			p.ClassWeights = true // as in the reference
			require.NoError(t, json.Unmarshal(r.Params, &p))

			var losses []float64
			job := fitJob(t, p, classes, labelled{r.Texts, r.Classes}, labelled{r.Texts, r.Classes})
			job.Report = func(progress sdk.Progress) { losses = append(losses, progress.Metrics["loss"]) }
			_, err := c.fineTune(t.Context(), job, p, device)
			require.NoError(t, err)

			lossError, logitError := largestDifference(t, r.Losses, losses), r.largestLogitError(t, c, device)
			t.Logf("losses %.4f, largest difference %.1e; in the trained logits %.1e", r.Losses, lossError, logitError)
			assert.Less(t, lossError, r.tolerance())
			assert.Less(t, logitError, r.tolerance())
		}
	})
}

func TestBFloat16LogitsAreCoarserButClose(t *testing.T) {
	r := readJSON[reference](t, "testdata/classifier.logits.json")
	c, _ := r.load(t)
	difference := r.largestLogitError(t, c, torch.Device{CUDA: fullPrecision(t).CUDA, BFloat16: true})
	assert.Greater(t, difference, 1e-4)
	assert.Less(t, difference, 0.05)
}

func TestTransformersReadsAnArtifactAndAgrees(t *testing.T) {
	python := os.Getenv("TIDINGS_BERT_PYTHON")
	if python == "" {
		t.Skip("run make check-bert")
	}
	for _, model := range []string{scratchModel, "testdata/legacy"} {
		p, texts := with(t, `{"epochs":60,"patience":0}`), readJSON[reference](t, "testdata/classifier.steps.json")
		p.Model = model
		examples := labelled{texts.Texts, texts.Classes}
		job := fitJob(t, p, append(twoClasses(), sdk.Class{Name: "soaring", Value: 1}), examples, examples)
		fit(t, job)

		arguments := append([]string{"../../bench/bert/probabilities.py", job.Artifact}, texts.Texts...)
		command := exec.CommandContext(t.Context(), python, arguments...)
		command.Stderr = os.Stderr
		printed, err := command.Output()
		require.NoError(t, err)
		var want [][]float64
		require.NoError(t, json.Unmarshal(printed, &want))
		for i, s := range score(t, p, job.Artifact, texts.Texts...) {
			assert.InDeltaSlice(t, want[i], s.Probabilities, 1e-5, "%s: %s", model, texts.Texts[i])
		}
	}
}
