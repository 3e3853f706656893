package weights

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/nlpodyssey/safetensors"
)

// readSafetensors checks the whole header against the file before it reads an array.
func readSafetensors(file *io.SectionReader) (Set, error) {
	var length uint64
	if err := binary.Read(file, binary.LittleEndian, &length); err != nil {
		return nil, err
	}
	if length > longestHeader {
		return nil, fmt.Errorf("its header claims %d bytes, over the limit of %d", length, longestHeader)
	}
	encoded := make([]byte, length)
	if _, err := io.ReadFull(file, encoded); err != nil {
		return nil, err
	}
	var header safetensors.Metadata
	if err := json.Unmarshal(encoded, &header); err != nil {
		return nil, err
	}
	start := int64(8 + length)
	shapes, err := shapesOf(header, uint64(file.Size()-start))
	if err != nil {
		return nil, err
	}
	set := Set{}
	for name, info := range header.Tensors() {
		data := make([]byte, info.DataOffsets[1]-info.DataOffsets[0])
		if _, err := io.ReadFull(io.NewSectionReader(file, start+int64(info.DataOffsets[0]), int64(len(data))), data); err != nil {
			return nil, err
		}
		if values := decode(info.DType, data); values != nil {
			set[name] = Array{shapes[name], values}
		}
	}
	return set, nil
}

// shapesOf returns the arrays' shapes, if the arrays fill so many bytes exactly.
func shapesOf(header safetensors.Metadata, size uint64) (map[string][]int, error) {
	shapes, numbers, end := map[string][]int{}, 0, uint64(0)
	infos := header.Tensors()
	byPlace := func(a, b string) int { return slices.Compare(infos[a].DataOffsets[:], infos[b].DataOffsets[:]) }
	for _, name := range slices.SortedFunc(maps.Keys(infos), byPlace) {
		info := infos[name]
		for _, length := range info.Shape {
			shapes[name] = append(shapes[name], int(length))
		}
		elements, err := count(shapes[name], mostNumbers-numbers)
		if err != nil {
			return nil, err
		}
		next := end + uint64(elements)*info.DType.Size()
		if info.DataOffsets != [2]uint64{end, next} {
			return nil, fmt.Errorf("the place of %.100q does not match its shape", name)
		}
		numbers, end = numbers+elements, next
	}
	if end != size {
		return nil, fmt.Errorf("its header describes %d bytes, and %d follow it", end, size)
	}
	return shapes, nil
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
