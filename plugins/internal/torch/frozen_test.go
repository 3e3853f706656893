package torch_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/torch"
)

func TestAFrozenLayerGivesLinearsValuesAndGradients(t *testing.T) {
	require.NoError(t, torch.Run(torch.Device{}, 1, func(s *torch.Session) error {
		random := func(rows, columns int) torch.Tensor {
			values := make([]float32, rows*columns)
			for i := range values {
				values[i] = s.Random().Float32() - 0.5
			}
			return s.Floats(values, rows, columns)
		}
		weight, bias := random(1024, 512), random(1, 1024).Reshape(-1)
		for _, rows := range []int{3, 130} { // either side of the size from which oneDNN multiplies
			input, slopes := random(rows, 512), random(rows, 1024)
			through := func(layer func(x, weight, bias torch.Tensor) torch.Tensor) []float32 {
				x := input.Scale(1).Learned()
				y := layer(x, weight, bias)
				y.Mul(slopes).Sum().Backward()
				return append(y.Values(), x.Gradient().Values()...)
			}
			assert.InDeltaSlice(t, through(torch.Tensor.Linear), through(torch.Tensor.FrozenLinear), 1e-4)
		}
		return nil
	}))
}
