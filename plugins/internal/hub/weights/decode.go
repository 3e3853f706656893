package weights

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/nlpodyssey/safetensors"
)

// decode returns nil for data that is not floating-point. The result may share its memory.
func decode(kind safetensors.DType, data []byte) []float32 {
	if kind == safetensors.F32 { // the reverse of bytesOf
		return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/4)
	}
	order := binary.LittleEndian
	values := make([]float32, len(data)/int(kind.Size()))
	switch kind {
	case safetensors.F16:
		for i := range values {
			values[i] = fromHalf(order.Uint16(data[2*i:]))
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

// fromHalf widens an IEEE 754 float16.
func fromHalf(half uint16) float32 {
	const allExponentBits = 0x7c00
	bits := uint32(half&0x8000)<<16 | uint32(half&0x7fff)<<13
	if half&allExponentBits == allExponentBits { // infinite or not a number
		return math.Float32frombits(bits | 0x7f800000)
	}
	return math.Float32frombits(bits) * 0x1p112 // the exponents' biases are 15 and 127
}

// bytesOf is the format's own layout on a little-endian machine, which all that have a libtorch are.
func bytesOf(values []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 4*len(values))
}
