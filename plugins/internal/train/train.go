// Package train is the training loop of every neural plugin: AdamW with linear
// warm-up and decay, gradient clipping, batches of similar length or of
// neighbours, self-paced learning, and early stopping that keeps the best weights.
// A batch that the GPU has no memory for is computed in parts, to the same result.
package train

import (
	"context"
	"fmt"
	"math"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/torch"
	"tidings/plugins/sdk"
)

// Options are the settings of a fit.
type Options struct {
	Epochs, BatchSize int
	// LearningRate is reached after the share Warmup of all steps, and then falls linearly to 0.
	LearningRate, Warmup float64
	WeightDecay          float64
	// MaxGradientNorm clips the gradient, unless it is 0.
	MaxGradientNorm float64
	// ChecksPerEpoch is how often the validation loss is measured. The fit stops
	// after Patience checks in a row without a new best, unless Patience is 0.
	ChecksPerEpoch, Patience int
	// Neighbours is how many consecutive examples of a Set's run stay together in a training batch.
	Neighbours int
	// FirstPace, unless it is 0, turns on self-paced learning: a training example weighs
	// max(0, 1 - loss/λ), where λ grows linearly from FirstPace to LastPace over all steps.
	FirstPace, LastPace float64
}

// Set is a model bound to a list of examples.
type Set struct {
	// Lengths has each example's size, such as its number of tokens.
	Lengths []int
	// Runs, if not nil, divide the examples into sequences whose neighbours are cheaper to compute
	// together. Batches then follow the runs instead of the lengths.
	Runs [][]int
	// Weights scale each example's loss; nil means 1 for all.
	Weights []float32
	// Losses feeds in a batch, given its examples' indices, and returns how to compute the loss of each.
	Losses func(in *torch.Feed, batch []int) func() torch.Tensor
}

// Task is what to fit.
type Task struct {
	Parameters        []torch.Parameter
	Train, Validation Set
	// Report, if not nil, hears of every step, with its "loss".
	Report func(sdk.Progress)
}

// Fit trains the task's parameters, and leaves them as they were at the check
// with the lowest validation loss. The session's seed decides the batches and dropout.
func Fit(ctx context.Context, s *torch.Session, task Task, options Options) (history History, err error) {
	if len(task.Train.Lengths) == 0 || len(task.Validation.Lengths) == 0 {
		return nil, fmt.Errorf("a fit needs training and validation examples, and has %d and %d",
			len(task.Train.Lengths), len(task.Validation.Lengths))
	}
	if min(options.Epochs, options.BatchSize, options.ChecksPerEpoch) < 1 {
		return nil, fmt.Errorf("epochs, batch size and checks per epoch must be at least 1: %+v", options)
	}
	s.Scope(func() {
		f := newFit(s, task, options)
		defer f.replayer.Close()
		if err = f.run(ctx); err == nil {
			f.restoreBest()
			history = f.history
		}
	})
	return history, err
}

// fit is the state of one call to Fit.
type fit struct {
	Task
	Options
	session       *torch.Session
	optimiser     *torch.AdamW
	replayer      *torch.Replayer
	best          []torch.Tensor // the parameters at the best check
	validator     *validator
	frugal        bool // memory has run out, so steps are no longer replayed
	stepRoom      Room
	stepsPerEpoch int
	steps         int       // taken so far
	recent        []float64 // the loss of each step since the last check
	history       History
}

func newFit(s *torch.Session, task Task, options Options) *fit {
	f := &fit{
		Task: task, Options: options, session: s, replayer: s.NewReplayer(),
		optimiser:     torch.NewAdamW(s, task.Parameters, options.WeightDecay, options.MaxGradientNorm),
		stepsPerEpoch: (len(task.Train.Lengths) + options.BatchSize - 1) / options.BatchSize,
	}
	for _, parameter := range task.Parameters {
		f.best = append(f.best, s.Zeros(parameter.Shape()...))
	}
	f.validator = newValidator(s, task.Validation)
	return f
}

func (f *fit) run(ctx context.Context) error {
	for range f.Epochs {
		for batches := f.Train.trainingBatches(f.Options, f.session.Random()); len(batches) > 0; {
			if err := ctx.Err(); err != nil {
				return err
			}
			taken, err := f.advance(batches)
			if err != nil {
				return err
			}
			if batches = batches[taken:]; !f.checkIsDue() {
				continue
			}
			if err := f.check(ctx); err != nil {
				return err
			}
			if f.Patience > 0 && len(f.history)-1-f.history.Best() >= f.Patience {
				return nil
			}
		}
	}
	return nil
}

// stepsAhead is how many steps a GPU is given before their losses are read, which makes the host wait for it.
const stepsAhead = 32

// advance takes a step on the first batch, or on a GPU several, but none past a check.
func (f *fit) advance(batches [][]int) (taken int, err error) {
	var losses []float32
	f.session.Scope(func() {
		pending := []torch.Tensor{f.step(batches[0])}
		for f.session.Device().Pads && len(pending) < stepsAhead && !f.checkIsDue() { // an epoch ends in a check
			pending = append(pending, f.step(batches[len(pending)]))
		}
		losses = f.read(pending)
	})
	for i, loss := range losses {
		step := f.steps - len(losses) + i + 1
		if err := f.requireFinite(float64(loss), step); err != nil {
			return 0, err
		}
		if f.recent = append(f.recent, float64(loss)); step < f.steps || !f.checkIsDue() { // a check reports its own step
			f.report(float64(loss), step)
		}
	}
	return len(losses), nil
}

// rate is the learning rate of the next step, as in transformers' linear schedule.
func (f *fit) rate() float64 {
	step, total := float64(f.steps), float64(f.Epochs*f.stepsPerEpoch)
	warmup := math.Ceil(f.Warmup * total)
	if step < warmup {
		return f.LearningRate * step / warmup
	}
	return f.LearningRate * (total - step) / (total - warmup)
}

// pacing returns what weighs down the examples that the model finds hard for now, or nil.
func (f *fit) pacing(in *torch.Feed) func(losses torch.Tensor) torch.Tensor {
	if f.FirstPace == 0 {
		return nil
	}
	pace := f.FirstPace + (f.LastPace-f.FirstPace)*float64(f.steps)/float64(f.Epochs*f.stepsPerEpoch)
	one, inverse := in.Floats([]float32{1}), in.Floats([]float32{float32(1 / pace)})
	return func(losses torch.Tensor) torch.Tensor {
		return losses.Mul(one.Sub(losses.Detach().Mul(inverse)).ReLU())
	}
}

// checkIsDue spreads checks evenly, with one at the end of each epoch.
func (f *fit) checkIsDue() bool {
	return f.steps*f.ChecksPerEpoch/f.stepsPerEpoch > (f.steps-1)*f.ChecksPerEpoch/f.stepsPerEpoch
}

func (f *fit) check(ctx context.Context) error {
	check := Check{Epoch: float64(f.steps) / float64(f.stepsPerEpoch)}
	for _, loss := range f.recent {
		check.TrainingLoss += loss / float64(len(f.recent))
	}
	latest := f.recent[len(f.recent)-1]
	f.recent = f.recent[:0]
	var err error
	validate := func() { check.ValidationLoss, err = f.validator.loss(ctx) }
	if !f.session.Fits(validate) { // not one example fits beside the recordings
		f.economise()
		f.validator.room = Room{}
		validate()
	}
	if err != nil {
		return err
	}
	f.history = append(f.history, check)
	f.report(latest, f.steps)
	if f.history.Best() == len(f.history)-1 {
		for i, parameter := range f.Parameters {
			f.best[i].Assign(parameter.Tensor)
		}
	}
	return f.requireFinite(check.ValidationLoss, f.steps)
}

func (f *fit) restoreBest() {
	for i, parameter := range f.Parameters {
		parameter.Assign(f.best[i])
	}
}

func (f *fit) report(loss float64, step int) {
	if f.Report == nil {
		return
	}
	metrics := map[string]float64{"loss": loss}
	if len(f.history) > 0 {
		metrics["validation_loss"] = f.history[len(f.history)-1].ValidationLoss
	}
	f.Report(sdk.Progress{Stage: "training", Done: step, Total: f.Epochs * f.stepsPerEpoch, Metrics: metrics})
}

func (f *fit) requireFinite(loss float64, step int) error {
	if math.IsNaN(loss) || math.IsInf(loss, 0) {
		return fmt.Errorf("training diverged: the loss is %v at step %d; try a learning rate below %g",
			loss, step, f.LearningRate)
	}
	return nil
}

// total feeds in a batch, and returns how to add up its losses, after adjust unless that is nil.
func (set Set) total(in *torch.Feed, batch []int, adjust func(torch.Tensor) torch.Tensor) func() torch.Tensor {
	compute := set.Losses(in, batch)
	var weights torch.Tensor
	if set.Weights != nil {
		weights = in.Floats(sparse.Pick(set.Weights, batch), len(batch))
	}
	return func() torch.Tensor {
		losses := compute()
		if adjust != nil {
			losses = adjust(losses)
		}
		if set.Weights != nil {
			losses = losses.Mul(weights)
		}
		return losses.Sum()
	}
}
