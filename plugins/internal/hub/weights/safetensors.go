package weights

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"unsafe"

	"github.com/nlpodyssey/gopickle/pytorch"
	"github.com/nlpodyssey/safetensors"
)

func readSafetensors(path string) (Set, error) {
	contents, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := safetensors.Deserialize(contents)
	if err != nil {
		return nil, err
	}
	set := Set{}
	for _, named := range file.Tensors() {
		values := decode(named.TensorView.DType(), named.TensorView.Data())
		if values == nil {
			continue
		}
		array := Array{Values: values}
		for _, size := range named.TensorView.Shape() {
			array.Shape = append(array.Shape, int(size))
		}
		set[named.Name] = array
	}
	return set, nil
}

// decode returns nil for data that is not floating-point.
func decode(kind safetensors.DType, data []byte) []float32 {
	order := binary.LittleEndian
	values := make([]float32, len(data)/int(kind.Size()))
	switch kind {
	case safetensors.F32:
		copy(bytesOf(values), data)
	case safetensors.F16:
		for i := range values {
			values[i] = math.Float32frombits(pytorch.FloatBits16to32(order.Uint16(data[2*i:])))
		}
	case safetensors.BF16:
		for i := range values {
			values[i] = math.Float32frombits(uint32(order.Uint16(data[2*i:])) << 16)
		}
	case safetensors.F64:
		for i := range values {
			values[i] = float32(math.Float64frombits(order.Uint64(data[8*i:])))
		}
	default:
		return nil
	}
	return values
}

// Write saves the set as a float32 safetensors file.
func (s Set) Write(path string) error {
	views := map[string]safetensors.TensorView{}
	for name, array := range s {
		var shape []uint64
		for _, size := range array.Shape {
			shape = append(shape, uint64(size))
		}
		view, err := safetensors.NewTensorView(safetensors.F32, shape, bytesOf(array.Values))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		views[name] = view
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(safetensors.SerializeToWriter(views, map[string]string{"format": "pt"}, file), file.Close())
}

// bytesOf is the format's own layout on a little-endian machine, which all that have a libtorch are.
func bytesOf(values []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 4*len(values))
}
