package weights

import (
	"errors"
	"fmt"

	"github.com/nlpodyssey/gopickle/pytorch"
	"github.com/nlpodyssey/gopickle/types"
)

// readPickle reads both of torch.save's formats. gopickle knows the few classes
// of a state dictionary, and refuses a file that names any other.
func readPickle(path string) (set Set, err error) {
	defer func() {
		if cause := recover(); cause != nil { // a damaged file indexes out of range, in gopickle or in gather
			set, err = nil, fmt.Errorf("%v", cause)
		}
	}()
	loaded, err := pytorch.Load(path)
	if err != nil {
		return nil, err
	}
	set = Set{}
	switch dictionary := loaded.(type) {
	case *types.OrderedDict:
		for key, entry := range dictionary.Map {
			set.addPickled(key, entry.Value)
		}
	case *types.Dict:
		for _, entry := range *dictionary {
			set.addPickled(entry.Key, entry.Value)
		}
	default:
		return nil, errors.New("it is not a state dictionary")
	}
	return set, nil
}

// addPickled ignores all but named floating-point tensors.
func (s Set) addPickled(key, value any) {
	name, isNamed := key.(string)
	tensor, isTensor := value.(*pytorch.Tensor)
	if !isNamed || !isTensor {
		return
	}
	switch storage := tensor.Source.(type) {
	case *pytorch.FloatStorage:
		s[name] = gather(storage.Data, tensor)
	case *pytorch.HalfStorage:
		s[name] = gather(storage.Data, tensor)
	case *pytorch.BFloat16Storage:
		s[name] = gather(storage.Data, tensor)
	case *pytorch.DoubleStorage:
		s[name] = gather(storage.Data, tensor)
	}
}

// gather follows the tensor's strides: weights converted from TensorFlow are often stored transposed.
func gather[T float32 | float64](storage []T, tensor *pytorch.Tensor) Array {
	array := Array{Shape: tensor.Size, Values: make([]float32, 0, min(len(storage), 1<<20))}
	var walk func(dimension, offset int)
	walk = func(dimension, offset int) {
		if dimension == len(tensor.Size) {
			array.Values = append(array.Values, float32(storage[offset]))
			return
		}
		for i := range tensor.Size[dimension] {
			walk(dimension+1, offset+i*tensor.Stride[dimension])
		}
	}
	walk(0, tensor.StorageOffset)
	return array
}
