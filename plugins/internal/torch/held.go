package torch

import "github.com/sugarme/gotch/libtch"

// Held is a tensor that stays on its device between sessions, until it is freed.
type Held struct{ live handle }

// Hold keeps t's values, without a copy.
func (t Tensor) Hold() Held { return Held{t.lasting().live} }

// Borrow returns a tensor that an earlier session held on the same device.
func (s *Session) Borrow(h Held) Tensor { return s.adopt(libtch.AtShallowClone(h.live)) }

// Free ends the hold. h may not be used again.
func (h Held) Free() { libtch.AtFree(h.live) }
