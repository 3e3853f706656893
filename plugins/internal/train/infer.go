package train

import (
	"context"
	"slices"

	"tidings/plugins/internal/torch"
)

// Infer computes examples of the given lengths without gradients, and passes use the values of each batch.
func Infer(ctx context.Context, s *torch.Session, lengths []int, compute func(batch []int) torch.Tensor, use func(batch []int, values []float32)) error {
	return new(Room).infer(ctx, s, InferenceBatches(lengths, s.Device()), lengths, compute, use)
}

// infer gives a GPU several batches before it waits for it, so that the host prepares one while it computes another.
func (r *Room) infer(ctx context.Context, s *torch.Session, batches [][]int, lengths []int, compute func([]int) torch.Tensor, use func([]int, []float32)) error {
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
				var parts [][]int
				var results []torch.Tensor
				for _, batch := range some {
					r.Each(s, batch, lengths, func(part []int) {
						result := s.Keep(func() torch.Tensor { return compute(part) })
						parts, results = append(parts, part), append(results, result)
					})
				}
				for i, part := range parts {
					use(part, results[i].Values())
				}
			})
		}
	})
	return ctx.Err()
}
