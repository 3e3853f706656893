package train

import (
	"context"
	"slices"

	"tidings/plugins/internal/torch"
)

// Infer computes each batch without gradients, and passes use its values. A GPU is given
// several batches before it is waited for, so that the host prepares one while it computes another.
func Infer[Batch any](ctx context.Context, s *torch.Session, batches []Batch, compute func(Batch) torch.Tensor, use func(Batch, []float32)) error {
	together := 1
	if s.Device().CUDA {
		together = 16
	}
	s.Inference(func() { // one for all batches, so that bfloat16 casts each weight once
		for some := range slices.Chunk(batches, together) {
			if ctx.Err() != nil {
				return
			}
			s.Scope(func() {
				results := make([]torch.Tensor, len(some))
				for i, batch := range some {
					results[i] = s.Keep(func() torch.Tensor { return compute(batch) })
				}
				for i, batch := range some {
					use(batch, results[i].Values())
				}
			})
		}
	})
	return ctx.Err()
}
