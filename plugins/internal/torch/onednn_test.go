package torch_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/torch"
)

func TestOneDNNGivesTheValuesAndGradientsOfLibtorchsOwnLayer(t *testing.T) {
	const inputs, outputs = 312, 520
	through := func(device torch.Device, rows int, learnsInput, learnsLayer bool) (values []float32) {
		require.NoError(t, torch.Run(device, 1, func(s *torch.Session) error {
			var learned []torch.Tensor
			random := func(learns bool, rows, columns int) torch.Tensor {
				drawn := make([]float32, rows*columns)
				for i := range drawn {
					drawn[i] = s.Random().Float32() - 0.5
				}
				tensor := s.Floats(drawn, rows, columns)
				if learns {
					learned = append(learned, tensor.Learned())
				}
				return tensor
			}
			weight, bias := random(learnsLayer, outputs+7, inputs), random(learnsLayer, outputs+7, 1).Reshape(-1)
			y := random(learnsInput, rows, inputs).Linear(weight.Slice(7, outputs+7), bias.Slice(7, outputs+7))
			y.Transpose(0, 1).Mul(random(false, outputs, rows)).Sum().Backward()
			values = y.Values()
			for _, tensor := range learned {
				values = slices.Concat(values, tensor.Gradient().Values())
			}
			return nil
		}))
		return values
	}
	for _, rows := range []int{3, 211} { // either side of the size from which oneDNN multiplies
		for _, learns := range [][2]bool{{true, true}, {true, false}, {false, true}} {
			want, got := through(torch.Device{}, rows, learns[0], learns[1]), through(torch.Device{OneDNN: true}, rows, learns[0], learns[1])
			require.Len(t, got, len(want))
			var largest float32
			for i := range want {
				largest = max(largest, want[i]-got[i], got[i]-want[i])
			}
			assert.Less(t, largest, float32(2e-5), "%d rows, learning %v", rows, learns)
		}
	}
}
