package torch

import "github.com/sugarme/gotch/libtch"

// Replayer runs training steps. On a GPU a small model's step is mostly the time to launch its kernels, so
// it records a step as a CUDA graph once for each set of input shapes, and afterwards launches that.
type Replayer struct {
	session    *Session
	recordings map[string]*recording
	first      graph // whose memory the others share, since no two run at once
	warm       bool
	rooms      []int
	feed       Feed
}

// recording is a graph, with the tensors that it reads and writes. They outlive every scope.
type recording struct {
	graph                   graph
	indices, floats, result Tensor
}

// NewReplayer returns one that must be closed while the tensors that its steps use are alive.
func (s *Session) NewReplayer() *Replayer {
	return &Replayer{session: s, recordings: map[string]*recording{}}
}

// Run takes a step. stage feeds in the inputs and returns the computation, which may not be called. So that must
// depend on nothing that changes but the inputs, their shapes and the values in tensors, and may not read a value back.
// After a failure, a Replayer can only be closed.
func (r *Replayer) Run(stage func(*Feed) func() Tensor) Tensor {
	s := r.session
	return s.Keep(func() Tensor {
		if !s.device.Pads {
			return stage(s.Feed())()
		}
		f := &r.feed
		*f = Feed{session: s, replayer: r, indices: f.indices[:0], floats: f.floats[:0]}
		compute := stage(f)
		step := func(indices, floats Tensor) Tensor {
			s.recording = true
			defer func() { s.recording = false }()
			f.bind(indices, floats)
			return compute()
		}
		// The libraries set themselves up in the first step, which a recording would forbid.
		if !r.warm || !s.device.CUDA || !hasGraphs() {
			r.warm = true
			return step(upload(s, f.indices, kindInt64, []int{len(f.indices)}), s.Floats(f.floats, len(f.floats)))
		}
		shapes := f.shapes()
		known := r.recordings[shapes]
		if known == nil {
			known = &recording{}
			r.recordings[shapes] = known // so that Close frees it, however far it gets
			known.indices = s.empty(kindInt64, len(f.indices)).lasting()
			known.floats = s.empty(kindFloat32, len(f.floats)).lasting()
			capture(&known.graph, r.first, func() {
				s.Scope(func() { known.result = step(known.indices, known.floats).lasting() })
			})
			if r.first == nil {
				r.first = known.graph
			}
		}
		fill(known.indices, f.indices)
		fill(known.floats, f.floats)
		// The next graph may write over the result. Its copy gets memory first, so that a step that ran cannot then run out.
		result := s.empty(kindFloat32, known.result.Shape()...)
		replayGraph(known.graph)
		libtch.AtCopy_(result.handle(), known.result.handle())
		checkGotch()
		return result
	})
}

// lasting returns t outside every scope.
func (t Tensor) lasting() Tensor {
	return Tensor{&cell{live: libtch.AtShallowClone(t.handle()), session: t.session}}
}

// Close frees the recordings.
func (r *Replayer) Close() {
	for _, known := range r.recordings {
		for _, t := range []Tensor{known.indices, known.floats, known.result} {
			if t.cell != nil {
				libtch.AtFree(t.live)
			}
		}
		freeGraph(known.graph)
	}
	clear(r.recordings)
}
