package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tidings/plugins/internal/hub/weights"
	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/torch"
	"tidings/plugins/internal/train"
	"tidings/plugins/sdk"
)

// Fit implements sdk.Learner. The artifact is a Hugging Face folder.
func (b plugin) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	p, device, err := decode(job.Params, job.Device)
	if err != nil {
		return nil, err
	}
	if classes := train.Classes(job.Train); len(job.Classes) < 2 || len(slices.Compact(classes)) < 2 {
		return nil, fmt.Errorf("the %d training texts do not span two classes; train on a longer period or on other labels",
			len(job.Train))
	}
	b.shelf.clear()
	c, err := b.startingPoint(ctx, p, exampleTexts(job.Job, job.Train))
	if err != nil {
		return nil, err
	}
	c.config = c.config.withClasses(job.Classes)
	findings, err := c.fineTune(ctx, job, p, suited(device, c.config))
	if err != nil {
		return nil, err
	}
	return findings, c.save(job.Artifact)
}

// startingPoint returns the model to fine-tune, without a classifier.
func (b plugin) startingPoint(ctx context.Context, p params, texts []string) (checkpoint, error) {
	switch p.Model {
	case scratchModel:
		return newScratch(texts, p.MaxLength)
	case "":
		if err := requireLanguage(p.Language, texts); err != nil {
			return checkpoint{}, err
		}
	}
	c, err := load(ctx, b.hub, p.modelName())
	delete(c.weights, "classifier.weight") // it was for other classes, or another order
	delete(c.weights, "classifier.bias")
	return c, err
}

// fineTune replaces the checkpoint's weights with trained ones.
func (c *checkpoint) fineTune(ctx context.Context, job sdk.FitJob, p params, device torch.Device) ([]sdk.Finding, error) {
	training := c.encode(exampleTexts(job.Job, job.Train), p.MaxLength)
	validation := c.encode(exampleTexts(job.Job, job.Validation), p.MaxLength)
	if share := training.unknownShare(c.tokenizer.Unknown()); share > 0.5 {
		return nil, modelError(c.name, fmt.Errorf("%.0f%% of the training tokens are not in its vocabulary; "+
			"name a model of the texts' language with --param model=NAME", 100*share))
	}
	read := coverage(training, validation, c.tokenizer.Unknown())

	var history train.History
	var trained weights.Set
	start, used := narrow(*c, slices.Concat(training.sequences, validation.sequences))
	err := torch.Run(device, job.Seed, func(s *torch.Session) error {
		n, parameters, err := build(s, start, c.mayInitialise)
		if err != nil {
			return err
		}
		start.weights, c.weights = nil, nil // the device has them now
		byClass := slices.Repeat([]float32{1}, len(job.Classes))
		if p.ClassWeights {
			byClass = train.BalancedWeights(train.Classes(job.Train), len(job.Classes))
		}
		task := train.Task{
			Parameters: parameters.parameters, Report: job.Report,
			Train: n.bind(training, job.Train, byClass), Validation: n.bind(validation, job.Validation, byClass),
		}
		if history, err = train.Fit(ctx, s, task, p.trainOptions(c.config.Width)); err == nil {
			trained = parameters.current()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	c.weights = used.widen(trained)
	return []sdk.Finding{history.Finding(), read}, nil
}

// mayInitialise lets a fit start a weight at random: a pretrained model need not have a pooler or classifier.
func (c checkpoint) mayInitialise(name string) bool {
	return c.name == scratchModel || strings.HasPrefix(name, "classifier.") || strings.HasPrefix(name, "bert.pooler.")
}

// bind gives the trainer the network's loss on some examples. Each window is an example of its text's
// class, so a step's memory is bounded. A text's windows share its weight, so a long text counts once.
func (n *network) bind(texts encoded, examples []sdk.Example, byClass []float32) train.Set {
	var classes []int
	for i, example := range examples {
		classes = append(classes, slices.Repeat([]int{example.Class}, len(texts.only(i).sequences))...)
	}
	weights, windowsPerText := texts.shares(), float32(len(classes))/float32(len(examples))
	for window, class := range classes {
		weights[window] *= windowsPerText * byClass[class]
	}
	return train.Set{
		Lengths: texts.lengths(), Weights: weights,
		Losses: func(in *torch.Feed, batch []int) func() torch.Tensor {
			b, wanted := n.pack(in, sparse.Pick(texts.sequences, batch)), in.Indices(sparse.Pick(classes, batch))
			return func() torch.Tensor { return n.logits(b).CrossEntropy(wanted) }
		},
	}
}

func exampleTexts(job sdk.Job, examples []sdk.Example) []string {
	texts := make([]string, len(examples))
	for i, example := range examples {
		texts[i] = textOf(job, example.Sample)
	}
	return texts
}
