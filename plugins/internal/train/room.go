package train

import (
	"fmt"
	"os"

	"tidings/plugins/internal/torch"
)

// Room learns how much of a batch the GPU has memory for, in one kind of work. The zero Room tries whole batches.
type Room struct {
	cells int // the most examples in a part, times the length of the longest; 0 until memory runs out
}

// Each calls work on the batch, or on consecutive parts of it. A call that runs out of memory is cut short and
// its examples come again. lengths has the size of every example, or is nil if they count the same.
func (r *Room) Each(s *torch.Session, batch, lengths []int, work func(part []int)) {
	for len(batch) > 0 {
		r.shrinkUntilFits(s, batch, lengths, func(size int) {
			work(batch[:size])
			batch = batch[size:]
		})
	}
}

// shrinkUntilFits calls work with the size of a part, halved until it fits. If one example does not, the session ends.
func (r *Room) shrinkUntilFits(s *torch.Session, batch, lengths []int, work func(size int)) {
	longest := 1
	for i := 0; lengths != nil && i < len(batch); i++ {
		longest = max(longest, lengths[batch[i]])
	}
	size := len(batch)
	if r.cells > 0 {
		size = min(size, max(1, r.cells/longest))
	}
	for size > 1 {
		if s.Fits(func() { work(size) }) {
			return
		}
		half := (size + 1) / 2
		fmt.Fprintf(os.Stderr, "the GPU ran out of memory on %d examples at once, so such batches now go in parts of %d\n", size, half)
		size, r.cells = half, half*longest
	}
	work(1)
}
