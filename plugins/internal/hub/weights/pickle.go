package weights

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"

	"github.com/nlpodyssey/gopickle/pickle"
	"github.com/nlpodyssey/gopickle/types"
	"github.com/nlpodyssey/safetensors"

	"tidings/plugins/internal/bounded"
)

// readPickle reads both of torch.save's formats. It does without gopickle's
// pytorch package, which misreads small float16 values and hangs on an empty file.
func readPickle(file *io.SectionReader) (set Set, err error) {
	defer func() {
		if cause := recover(); cause != nil { // a wrong type or index anywhere below
			set, err = nil, fmt.Errorf("it is damaged or not a state dictionary (%v)", cause)
		}
	}()
	l := loader{storages: map[string]*storage{}}
	load := l.loadLegacy
	if magic, _ := io.ReadAll(io.NewSectionReader(file, 0, 2)); string(magic) == "PK" { // a failure shows in the next read
		load = l.loadZip
	}
	dictionary, err := load(file)
	if err != nil {
		return nil, err
	}

	views := map[string]view{}
	for _, entry := range entriesOf(dictionary) {
		if v, isTensor := entry.Value.(view); isTensor && v.storage.values != nil {
			views[entry.Key.(string)] = v
		}
	}
	// Tied weights share a storage, but views must not make much of little.
	room := int(min(2*file.Size(), mostNumbers))
	for _, v := range views {
		elements, err := count(v.shape, min(room, len(v.storage.values)))
		if err != nil {
			return nil, err
		}
		room -= elements
	}
	set = Set{}
	for name, v := range views {
		set[name] = v.gather()
	}
	return set, nil
}

func entriesOf(dictionary any) (entries types.Dict) {
	ordered, ok := dictionary.(*types.OrderedDict)
	if !ok {
		return *dictionary.(*types.Dict)
	}
	for name, entry := range ordered.Map {
		entries.Set(name, entry.Value)
	}
	return entries
}

// storage is a run of numbers that tensors point into. The pickle names it, and its bytes come later.
type storage struct {
	kind   safetensors.DType
	values []float32 // nil unless floating-point
}

type loader struct{ storages map[string]*storage }

// loadZip reads an archive of NAME/data.pkl and a NAME/data/KEY for each storage.
func (l loader) loadZip(file *io.SectionReader) (any, error) {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return nil, err
	}
	room := uint64(min(4*file.Size(), bounded.Weights)) // torch.save compresses nothing, and weights hardly compress
	for _, member := range archive.File {
		if member.UncompressedSize64 > room {
			return nil, errTooMany
		}
		room -= member.UncompressedSize64
	}
	root := path.Dir(archive.File[0].Name)
	pickled, err := readMember(archive, root+"/data.pkl", longestHeader)
	if err != nil {
		return nil, err
	}
	dictionary, _, err := l.unpickle(pickled)
	if err != nil {
		return nil, err
	}
	for key, s := range l.storages {
		data, err := readMember(archive, root+"/data/"+key, int64(mostNumbers*s.kind.Size()))
		if err != nil {
			return nil, err
		}
		s.values = decode(s.kind, data)
	}
	return dictionary, nil
}

func readMember(archive *zip.Reader, name string, most int64) ([]byte, error) {
	info, err := fs.Stat(archive, name)
	if err != nil {
		return nil, err
	}
	if info.Size() > most {
		return nil, fmt.Errorf("%s is over the limit of %d MiB", name, most>>20)
	}
	return fs.ReadFile(archive, name)
}

// loadLegacy reads five pickles (a magic number, a version, the system, the
// dictionary and the storages' keys), and then each storage after its length.
func (l loader) loadLegacy(file *io.SectionReader) (any, error) {
	header, err := io.ReadAll(io.LimitReader(file, longestHeader))
	if err != nil {
		return nil, err
	}
	var pickles [5]any
	rest := header
	for i := range pickles {
		if pickles[i], rest, err = l.unpickle(rest); err != nil {
			return nil, err
		}
	}
	start := int64(len(header) - len(rest))
	body := &io.LimitedReader{R: io.NewSectionReader(file, start, file.Size()), N: file.Size() - start}
	for _, key := range *pickles[4].(*types.List) {
		s := l.storages[key.(string)]
		var length uint64
		if binary.Read(body, binary.LittleEndian, &length) != nil || length > min(uint64(body.N)/s.kind.Size(), mostNumbers) {
			return nil, errTooMany
		}
		data := make([]byte, length*s.kind.Size())
		if _, err := io.ReadFull(body, data); err != nil {
			return nil, err
		}
		s.values = decode(s.kind, data)
	}
	return pickles[3], nil
}

// unpickle returns the first object in data, and what follows it.
func (l loader) unpickle(data []byte) (object any, rest []byte, err error) {
	length, err := pickleLength(data)
	if err != nil {
		return nil, nil, err
	}
	unpickler := pickle.NewUnpickler(bytes.NewReader(data[:length]))
	unpickler.FindClass = findClass
	unpickler.PersistentLoad = func(id any) (any, error) {
		fields := *id.(*types.Tuple) // "storage", class, key, device, length
		key := fields[2].(string)
		if l.storages[key] == nil {
			l.storages[key] = &storage{kind: fields[1].(safetensors.DType)}
		}
		return l.storages[key], nil
	}
	object, err = unpickler.Load()
	return object, data[length:], err
}

// findClass knows the classes of a state dictionary, and refuses all others.
func findClass(module, name string) (any, error) {
	class, known := map[string]any{
		"collections.OrderedDict":         &types.OrderedDictClass{},
		"torch._utils._rebuild_tensor_v2": viewMaker{},
		"torch.FloatStorage":              safetensors.F32,
		"torch.HalfStorage":               safetensors.F16,
		"torch.BFloat16Storage":           safetensors.BF16,
		"torch.DoubleStorage":             safetensors.F64,
		"torch.LongStorage":               safetensors.I64,
		"torch.IntStorage":                safetensors.I32,
		"torch.ByteStorage":               safetensors.U8,
		"torch.BoolStorage":               safetensors.BOOL,
	}[module+"."+name]
	if !known {
		return nil, errors.New("it needs the Python object " + module + "." + name + ", and only plain weights are read")
	}
	return class, nil
}

// view is a tensor, as a way through a storage.
type view struct {
	storage        *storage
	offset         int
	shape, strides []int
}

type viewMaker struct{}

// Call implements types.Callable.
func (viewMaker) Call(arguments ...any) (any, error) {
	integers := func(tuple any) (values []int) {
		for i, value := range *tuple.(*types.Tuple) {
			if i > mostDimensions { // enough to be refused
				break
			}
			values = append(values, value.(int))
		}
		return values
	}
	return view{arguments[0].(*storage), arguments[1].(int), integers(arguments[2]), integers(arguments[3])}, nil
}

// gather follows the strides: weights converted from TensorFlow are often stored transposed.
func (v view) gather() Array {
	array := Array{Shape: v.shape}
	if slices.Contains(v.shape, 0) {
		return array
	}
	var walk func(dimension, offset int)
	walk = func(dimension, offset int) {
		if dimension == len(v.shape) {
			array.Values = append(array.Values, v.storage.values[offset])
			return
		}
		for i := range v.shape[dimension] {
			walk(dimension+1, offset+i*v.strides[dimension])
		}
	}
	walk(0, v.offset)
	return array
}
