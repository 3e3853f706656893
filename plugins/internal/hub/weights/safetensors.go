package weights

import (
	"errors"
	"fmt"
	"os"

	"github.com/nlpodyssey/safetensors"
)

func readSafetensors(contents []byte) (Set, error) {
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
