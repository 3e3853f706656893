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

	"github.com/nlpodyssey/gopickle/pickle"
	"github.com/nlpodyssey/gopickle/types"
	"github.com/nlpodyssey/safetensors"
)

// readPickle reads both of torch.save's formats. It does without gopickle's
// pytorch package, which misreads small float16 values and hangs on an empty file.
func readPickle(contents []byte) (set Set, err error) {
	defer func() {
		if cause := recover(); cause != nil { // a wrong type or index anywhere below
			set, err = nil, fmt.Errorf("it is damaged or not a state dictionary (%v)", cause)
		}
	}()
	l := loader{storages: map[string]*storage{}}
	load := l.loadLegacy
	if bytes.HasPrefix(contents, []byte("PK")) {
		load = l.loadZip
	}
	dictionary, err := load(bytes.NewReader(contents))
	if err != nil {
		return nil, err
	}

	set = Set{}
	add := func(name, value any) {
		if v, isTensor := value.(view); isTensor && v.storage.values != nil {
			set[name.(string)] = v.gather()
		}
	}
	if ordered, ok := dictionary.(*types.OrderedDict); ok {
		for name, entry := range ordered.Map {
			add(name, entry.Value)
		}
		return set, nil
	}
	for _, entry := range *dictionary.(*types.Dict) {
		add(entry.Key, entry.Value)
	}
	return set, nil
}

// storage is a run of numbers that tensors point into. The pickle names it, and its bytes come later.
type storage struct {
	kind   safetensors.DType
	values []float32 // nil unless floating-point
}

type loader struct{ storages map[string]*storage }

// loadZip reads an archive of NAME/data.pkl and a NAME/data/KEY for each storage.
func (l loader) loadZip(file *bytes.Reader) (any, error) {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil {
		return nil, err
	}
	root := path.Dir(archive.File[0].Name)
	pickled, err := fs.ReadFile(archive, root+"/data.pkl")
	if err != nil {
		return nil, err
	}
	dictionary, err := l.unpickle(bytes.NewReader(pickled))
	if err != nil {
		return nil, err
	}
	for key, s := range l.storages {
		data, err := fs.ReadFile(archive, root+"/data/"+key)
		if err != nil {
			return nil, err
		}
		s.values = decode(s.kind, data)
	}
	return dictionary, nil
}

// loadLegacy reads five pickles (a magic number, a version, the system, the
// dictionary and the storages' keys), and then each storage after its length.
func (l loader) loadLegacy(file *bytes.Reader) (any, error) {
	var pickles [5]any
	for i := range pickles {
		var err error
		if pickles[i], err = l.unpickle(file); err != nil {
			return nil, err
		}
	}
	for _, key := range *pickles[4].(*types.List) {
		s := l.storages[key.(string)]
		var length uint64
		if binary.Read(file, binary.LittleEndian, &length) != nil || length > uint64(file.Len())/s.kind.Size() {
			return nil, io.ErrUnexpectedEOF
		}
		data := make([]byte, length*s.kind.Size())
		_, _ = file.Read(data) // it was just seen to be there
		s.values = decode(s.kind, data)
	}
	return pickles[3], nil
}

func (l loader) unpickle(file io.Reader) (any, error) {
	unpickler := pickle.NewUnpickler(file)
	unpickler.FindClass = findClass
	unpickler.PersistentLoad = func(id any) (any, error) {
		fields := *id.(*types.Tuple) // "storage", class, key, device, length
		key := fields[2].(string)
		if l.storages[key] == nil {
			l.storages[key] = &storage{kind: fields[1].(safetensors.DType)}
		}
		return l.storages[key], nil
	}
	return unpickler.Load()
}

// findClass knows the classes of a state dictionary, and refuses all others.
func findClass(module, name string) (any, error) {
	class, known := map[string]any{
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
		for _, value := range *tuple.(*types.Tuple) {
			values = append(values, value.(int))
		}
		return values
	}
	return view{arguments[0].(*storage), arguments[1].(int), integers(arguments[2]), integers(arguments[3])}, nil
}

// gather follows the strides: weights converted from TensorFlow are often stored transposed.
func (v view) gather() Array {
	array := Array{Shape: v.shape}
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
