// Package weights reads and writes a checkpoint's named arrays.
package weights

import (
	"fmt"
	"os"
	"path/filepath"
)

// The names of the weights in a Hugging Face folder.
const (
	SafetensorsFile = "model.safetensors"
	PickleFile      = "pytorch_model.bin"
)

// Array is a tensor's values in row-major order.
type Array struct {
	Shape  []int
	Values []float32
}

// Set holds arrays by name.
type Set map[string]Array

// Read returns, as float32, the floating-point arrays of a .safetensors file or
// of a state dictionary saved by PyTorch. It runs no code from the file.
func Read(path string) (Set, error) {
	contents, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	read := readPickle
	if filepath.Ext(path) == ".safetensors" {
		read = readSafetensors
	}
	set, err := read(contents)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read as weights: %w; if it is cut short or a Git LFS pointer, "+
			"delete it and download it again", path, err)
	}
	return set, nil
}
