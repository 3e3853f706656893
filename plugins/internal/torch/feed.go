package torch

import (
	"encoding/binary"
	"slices"
)

// Feed takes a batch's inputs to the device. That of a replayed step gathers them for one transfer,
// so its tensors can be used only in the step's computation.
type Feed struct {
	session *Session
	// The rest is set for a replayed step.
	replayer *Replayer
	indices  []int
	floats   []float32
	parts    []part
	rooms    int // calls to Room so far
}

// part is one input's place in a Feed.
type part struct {
	tensor  Tensor
	isFloat bool
	start   int
	shape   []int
}

// alignment starts each part where vectorised kernels want it.
const alignment = 16

// Feed returns one that uploads at once.
func (s *Session) Feed() *Feed { return &Feed{session: s} }

// IsReplayed reports whether the inputs are a replayed step's, which should come in few shapes.
func (f *Feed) IsReplayed() bool { return f.replayer != nil }

// Indices is Session.Indices.
func (f *Feed) Indices(values []int) Tensor {
	if !f.IsReplayed() {
		return f.session.Indices(values)
	}
	start := len(f.indices)
	f.indices = append(append(f.indices, values...), make([]int, f.RoundUp(len(values), alignment)-len(values))...)
	return f.add(part{start: start, shape: []int{len(values)}})
}

// Floats is Session.Floats.
func (f *Feed) Floats(values []float32, shape ...int) Tensor {
	if !f.IsReplayed() {
		return f.session.Floats(values, shape...)
	}
	requireFit(len(values), shape)
	start := len(f.floats)
	f.floats = append(append(f.floats, values...), make([]float32, f.RoundUp(len(values), alignment)-len(values))...)
	return f.add(part{isFloat: true, start: start, shape: slices.Clone(shape)})
}

func (f *Feed) add(p part) Tensor {
	p.tensor = Tensor{&cell{session: f.session}}
	f.parts = append(f.parts, p)
	return p.tensor
}

// RoundUp returns size, or for a replayed step the next multiple of step.
func (f *Feed) RoundUp(size, step int) int {
	if !f.IsReplayed() {
		return size
	}
	return (size + step - 1) / step * step
}

// Room returns size, or for a replayed step a size at least as large that seldom changes. Each step must
// make its calls in the same order. It suits batches with so many sizes that rounding would leave every one new.
func (f *Feed) Room(size int) int {
	if !f.IsReplayed() {
		return size
	}
	rooms := &f.replayer.rooms
	if f.rooms++; f.rooms > len(*rooms) {
		*rooms = append(*rooms, 0)
	}
	room := &(*rooms)[f.rooms-1]
	if size > *room {
		*room = size + size/4
	}
	return *room
}

// shapes tells the feeds that one recording can serve from all others.
func (f *Feed) shapes() string {
	var key []byte
	for _, p := range f.parts {
		for _, size := range p.shape {
			key = binary.AppendUvarint(key, uint64(size+1))
		}
		key = append(key, 0)
	}
	return string(key)
}

// bind makes each input a view of one of the two buffers, until the scope ends.
func (f *Feed) bind(indices, floats Tensor) {
	for _, p := range f.parts {
		buffer := indices
		if p.isFloat {
			buffer = floats
		}
		view := buffer.Slice(p.start, p.start+elements(p.shape)).Reshape(p.shape...)
		p.tensor.live = view.live
		f.session.arena[len(f.session.arena)-1] = p.tensor.cell
	}
}
