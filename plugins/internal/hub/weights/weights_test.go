package weights

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// inEveryPrecision is what bench/bert/fixtures.py saved. 2^-20 is subnormal in float16.
func inEveryPrecision() Set {
	matrix := Array{Shape: []int{2, 3}, Values: []float32{1, -2.5, 0, 0x1p-20, 384, -0.125}}
	return Set{"float32": matrix, "float16": matrix, "bfloat16": matrix, "float64": matrix}
}

func TestSafetensorsAreReadInEveryPrecision(t *testing.T) {
	set, err := Read("testdata/model.safetensors")
	require.NoError(t, err)
	assert.Equal(t, inEveryPrecision(), set)
}

func TestBothPickleFormatsAreReadWithTheirStrides(t *testing.T) {
	want := inEveryPrecision()
	want["transposed"] = Array{Shape: []int{3, 2}, Values: []float32{1, 0x1p-20, -2.5, 384, 0, -0.125}}
	want["second_row"] = Array{Shape: []int{3}, Values: []float32{0x1p-20, 384, -0.125}}
	for _, path := range []string{"testdata/zip.bin", "testdata/legacy.bin"} {
		set, err := Read(path)
		require.NoError(t, err)
		assert.Equal(t, want, set, path)
	}
}

func TestTheEdgesOfFloat16AreKept(t *testing.T) {
	for half, want := range map[uint16]float64{0x8000: 0, 0x0001: 0x1p-24, 0x7bff: 65504, 0xfc00: math.Inf(-1)} {
		assert.Equal(t, []float32{float32(want)}, []float32{fromHalf(half)})
	}
	assert.True(t, math.IsNaN(float64(fromHalf(0x7e00))))
}

func TestAPickleThatNeedsCodeIsRefused(t *testing.T) {
	_, err := Read("testdata/object.bin")
	assert.ErrorContains(t, err, "needs the Python object torch.nn.modules.linear.Linear")
}

func TestAFileCutShortIsRefused(t *testing.T) {
	for _, name := range []string{"model.safetensors", "zip.bin", "legacy.bin"} {
		whole, err := os.ReadFile(filepath.Join("testdata", name))
		require.NoError(t, err)
		for _, size := range []int{0, 1, len(whole) / 2, len(whole) - 1} {
			path := filepath.Join(t.TempDir(), name)
			require.NoError(t, os.WriteFile(path, whole[:size], 0o644))
			_, err := Read(path)
			assert.ErrorContains(t, err, "download it again", "%s cut to %d bytes", name, size)
		}
	}
}

func TestWrittenWeightsAreReadBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), SafetensorsFile)
	require.NoError(t, inEveryPrecision().Write(path))
	set, err := Read(path)
	require.NoError(t, err)
	assert.Equal(t, inEveryPrecision(), set)
}
