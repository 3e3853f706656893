// Package weights reads and writes a checkpoint's named arrays.
package weights

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"tidings/plugins/internal/bounded"
)

// The names of the weights in a Hugging Face folder.
const (
	SafetensorsFile = "model.safetensors"
	PickleFile      = "pytorch_model.bin"
)

// Limits, beside that on the file's size. BERT-large has 335 million numbers in 400 arrays.
const (
	mostNumbers    = 1 << 30
	longestHeader  = 1 << 20
	mostDimensions = 8
)

var errTooMany = errors.New("it claims more numbers than it holds, or than the limit of 1,073,741,824")

// count returns the number of elements in a shape, which is at most most.
func count(shape []int, most int) (int, error) {
	if len(shape) > mostDimensions {
		return 0, fmt.Errorf("it has an array of %d dimensions", len(shape))
	}
	count := 1
	for _, size := range shape {
		if size < 0 || size > mostNumbers || count*size > min(most, mostNumbers) {
			return 0, errTooMany
		}
		count *= size
	}
	return count, nil
}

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
	file, size, err := bounded.Open(path, bounded.Weights)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	read := readPickle
	if filepath.Ext(path) == ".safetensors" {
		read = readSafetensors
	}
	set, err := read(io.NewSectionReader(file, 0, size))
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read as weights: %w; if it is cut short or a Git LFS pointer, "+
			"delete it and download it again", path, err)
	}
	return set, nil
}
