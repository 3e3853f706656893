package train

import (
	"context"

	"tidings/plugins/internal/torch"
)

// validator measures the mean loss of a set, again and again.
type validator struct {
	Set
	session *torch.Session
	batches [][]int
	staged  map[span]func() torch.Tensor // how to add up the losses of batches whose inputs stay on the device
	room    Room
}

// span tells a batch from all others, and from its own parts.
type span struct{ first, count int }

func spanOf(batch []int) span { return span{batch[0], len(batch)} }

func newValidator(s *torch.Session, set Set) *validator {
	v := &validator{Set: set, session: s, batches: set.inferenceBatches(s.Device()), staged: map[span]func() torch.Tensor{}}
	stage := func() {
		for _, batch := range v.batches {
			v.staged[spanOf(batch)] = set.total(s.Feed(), batch, nil)
		}
	}
	if s.Device().Pads && !s.Fits(stage) { // a GPU computes a batch sooner than the host lays it out
		clear(v.staged)
	}
	return v
}

func (v *validator) loss(ctx context.Context) (mean float64, err error) {
	err = v.room.infer(ctx, v.session, v.batches, v.Lengths, func(batch []int) torch.Tensor {
		if total, ok := v.staged[spanOf(batch)]; ok {
			return total()
		}
		return v.total(v.session.Feed(), batch, nil)()
	}, func(_ []int, total []float32) { mean += float64(total[0]) / float64(len(v.Lengths)) })
	return mean, err
}
