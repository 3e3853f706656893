// Package train is the training loop of every neural plugin: AdamW with linear
// warm-up and decay, gradient clipping, batches of similar length or of
// neighbours, self-paced learning, and early stopping that keeps the best weights.
package train

import (
	"context"
	"fmt"
	"math"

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
	// Losses returns the loss of each example of a batch, given their indices.
	Losses func(batch []int) torch.Tensor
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
	best          []torch.Tensor // the parameters at the best check
	stepsPerEpoch int
	steps         int       // taken so far
	recent        []float64 // the loss of each step since the last check
	history       History
}

func newFit(s *torch.Session, task Task, options Options) *fit {
	f := &fit{
		Task: task, Options: options, session: s,
		optimiser:     torch.NewAdamW(s, task.Parameters, options.WeightDecay, options.MaxGradientNorm),
		stepsPerEpoch: (len(task.Train.Lengths) + options.BatchSize - 1) / options.BatchSize,
	}
	for _, parameter := range task.Parameters {
		f.best = append(f.best, s.Zeros(parameter.Shape()...))
	}
	return f
}

func (f *fit) run(ctx context.Context) error {
	for range f.Epochs {
		for _, batch := range f.Train.trainingBatches(f.Options, f.session.Random()) {
			if err := f.step(ctx, batch); err != nil {
				return err
			}
			if !f.checkIsDue() {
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

func (f *fit) step(ctx context.Context, batch []int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var loss float64
	f.session.Scope(func() {
		// Dividing by the count, not by the batch's own weight, keeps class weights
		// in force in a batch that holds one class.
		mean := f.session.Training(func() torch.Tensor {
			return f.Train.total(f.session, batch, f.paced(f.Train.Losses(batch))).Scale(1 / float64(len(batch)))
		})
		mean.Backward()
		f.optimiser.Step(f.rate())
		loss = float64(mean.Values()[0])
	})
	f.steps++
	f.recent = append(f.recent, loss)
	f.report(loss)
	return f.requireFinite(loss)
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

// paced weighs down the examples that the model finds hard for now.
func (f *fit) paced(losses torch.Tensor) torch.Tensor {
	if f.FirstPace == 0 {
		return losses
	}
	pace := f.FirstPace + (f.LastPace-f.FirstPace)*float64(f.steps)/float64(f.Epochs*f.stepsPerEpoch)
	one := f.session.Floats([]float32{1})
	return losses.Mul(one.Sub(losses.Detach().Scale(1 / pace)).ReLU())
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
	f.recent = f.recent[:0]
	for _, batch := range f.Validation.inferenceBatches(f.session.Device()) {
		if err := ctx.Err(); err != nil {
			return err
		}
		f.session.Inference(func() {
			total := f.Validation.total(f.session, batch, f.Validation.Losses(batch)).Values()[0]
			check.ValidationLoss += float64(total) / float64(len(f.Validation.Lengths))
		})
	}
	f.history = append(f.history, check)
	if f.history.Best() == len(f.history)-1 {
		for i, parameter := range f.Parameters {
			f.best[i].Assign(parameter.Tensor)
		}
	}
	return f.requireFinite(check.ValidationLoss)
}

func (f *fit) restoreBest() {
	for i, parameter := range f.Parameters {
		parameter.Assign(f.best[i])
	}
}

func (f *fit) report(loss float64) {
	if f.Report == nil || f.requireFinite(loss) != nil {
		return
	}
	metrics := map[string]float64{"loss": loss}
	if len(f.history) > 0 {
		metrics["validation_loss"] = f.history[len(f.history)-1].ValidationLoss
	}
	f.Report(sdk.Progress{Stage: "training", Done: f.steps, Total: f.Epochs * f.stepsPerEpoch, Metrics: metrics})
}

func (f *fit) requireFinite(loss float64) error {
	if math.IsNaN(loss) || math.IsInf(loss, 0) {
		return fmt.Errorf("training diverged: the loss is %v at step %d; try a learning rate below %g",
			loss, f.steps, f.LearningRate)
	}
	return nil
}

func (set Set) total(s *torch.Session, batch []int, losses torch.Tensor) torch.Tensor {
	if set.Weights != nil {
		losses = losses.Mul(s.Floats(Pick(set.Weights, batch), len(batch)))
	}
	return losses.Sum()
}
