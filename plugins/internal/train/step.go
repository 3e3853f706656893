package train

import (
	"fmt"
	"os"
	"slices"

	"tidings/plugins/internal/torch"
)

// step returns its mean loss. Nothing takes memory once the weights start to change, so a step that runs out can be taken again.
func (f *fit) step(batch []int) (loss torch.Tensor) {
	f.optimiser.SetRate(f.rate())
	defer func() { f.steps++ }()
	if !f.frugal && f.session.Fits(func() { loss = f.wholeStep(batch) }) {
		return loss
	}
	f.economise()
	f.stepRoom.shrinkUntilFits(f.session, batch, f.Train.Lengths, func(size int) { loss = f.stepInParts(batch, size) })
	return loss
}

func (f *fit) wholeStep(batch []int) torch.Tensor {
	return f.replayer.Run(func(in *torch.Feed) func() torch.Tensor {
		total := f.Train.total(in, batch, f.pacing(in))
		return func() torch.Tensor {
			mean := f.backward(total, len(batch))
			f.optimiser.Step()
			return mean
		}
	})
}

// stepInParts adds up the gradients of the parts, and then clips and updates once.
func (f *fit) stepInParts(batch []int, size int) torch.Tensor {
	s := f.session
	defer f.optimiser.Discard()
	return s.Keep(func() torch.Tensor {
		mean := s.Zeros()
		for part := range slices.Chunk(batch, size) {
			mean = s.Keep(func() torch.Tensor {
				in := s.Feed()
				return mean.Add(f.backward(f.Train.total(in, part, f.pacing(in)), len(batch)))
			})
		}
		f.optimiser.Step()
		return mean
	})
}

// backward adds to the gradients some examples' share of their batch's mean loss, and returns that share. Dividing
// by the count, not by the batch's own weight, keeps class weights in force in a batch that holds one class.
func (f *fit) backward(total func() torch.Tensor, batchSize int) torch.Tensor {
	share := f.session.Training(func() torch.Tensor { return total().Scale(1 / float64(batchSize)) })
	share.Backward()
	return share.Detach()
}

// economise stops replaying steps. Recordings keep their memory to themselves and pad their
// batches, and while one is made libtorch cannot reclaim what it has cached.
func (f *fit) economise() {
	if f.frugal {
		return
	}
	fmt.Fprintf(os.Stderr, "the GPU ran out of memory, so training goes on without CUDA graphs; the batch size stays %d\n", f.BatchSize)
	f.frugal = true
	f.optimiser.Discard()
	f.replayer.Close()
	f.session.EmptyCache()
}

// read returns the values of some scalars, in one transfer if there is memory to gather them.
func (f *fit) read(scalars []torch.Tensor) (values []float32) {
	if !f.session.Fits(func() { values = torch.Stack(scalars).Values() }) {
		for _, scalar := range scalars {
			values = append(values, scalar.Values()...)
		}
	}
	return values
}
