package main

import (
	"context"
	"fmt"
	"slices"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/torch"
	"tidings/plugins/internal/train"
	"tidings/plugins/sdk"
)

// Fit implements sdk.Learner.
func (h *plugin) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	p, device, err := decode(job.Params, job.Device)
	if err != nil {
		return nil, err
	}
	corpus, err := h.reader.Read(ctx, job.Job, nil)
	if err != nil {
		return nil, err
	}
	job.Documents = nil // only their words are needed now
	vectors, err := p.Fit(ctx, corpus, job)
	if err != nil {
		return nil, err
	}
	vectors.Standardise()
	m := newModel(p, job.Classes, vectors)

	news := corpus.Sequences(m.Words, m.MaxWords)
	training, err := newLabelled(m, news, job.Train)
	if err != nil {
		return nil, err
	}
	validation, err := newLabelled(m, news, job.Validation)
	if err != nil {
		return nil, err
	}
	if len(slices.Compact(slices.Clone(training.classes))) < 2 {
		return nil, fmt.Errorf("%w: the %d training samples with a known word do not span two classes; train on a longer period",
			sdk.ErrUnfit, len(training.classes))
	}
	coverage := coverageFinding(m, corpus, news, job, training, validation)

	history, err := m.fit(ctx, device, job, training, validation)
	if err != nil {
		return nil, err
	}
	read, err := m.read(ctx, device, validation.batcher, true, func(sdk.Progress) {})
	if err != nil {
		return nil, err
	}
	centre := 0.0
	for sample := range validation.samples {
		centre += m.scoreOf(read, sample).Value / float64(len(validation.samples))
	}
	m.Centre = centre
	return slices.Concat([]sdk.Finding{history.Finding()}, attentionFindings(m, validation.windows, read),
		[]sdk.Finding{coverage}), m.save(job.Artifact)
}

// fit trains the model's weights in place.
func (m model) fit(ctx context.Context, device torch.Device, job sdk.FitJob, training, validation labelled) (history train.History, err error) {
	err = torch.Run(device, job.Seed, func(s *torch.Session) error {
		n, from, err := build(s, m, true)
		if err != nil {
			return err
		}
		task := train.Task{Parameters: from.Parameters, Train: n.bind(training), Validation: n.bind(validation), Report: job.Report}
		if m.ClassWeights {
			byClass := train.BalancedWeights(training.classes, len(m.Classes))
			task.Train.Weights, task.Validation.Weights = sparse.Pick(byClass, training.classes), sparse.Pick(byClass, validation.classes)
		}
		if history, err = train.Fit(ctx, s, task, m.trainOptions(len(m.Classes))); err == nil {
			from.Update()
		}
		return err
	})
	return history, err
}

// labelled is the examples that have a known word.
type labelled struct {
	batcher
	classes []int
}

func newLabelled(m model, news [][]int32, examples []sdk.Example) (labelled, error) {
	samples := make([]sdk.Sample, len(examples))
	for i, example := range examples {
		samples[i] = example.Sample
	}
	w, err := newWindows(news, samples, m.Days)
	return labelled{newBatcher(w, len(m.Words)), sparse.Pick(train.Classes(examples), w.origins)}, err
}

// bind gives the trainer the network's loss on some examples.
func (n *network) bind(examples labelled) train.Set {
	return train.Set{
		Lengths: make([]int, len(examples.classes)), Runs: examples.runs(),
		Losses: func(in *torch.Feed, batch []int) func() torch.Tensor {
			logits, wanted := n.logits(in, examples.batcher, batch), in.Indices(sparse.Pick(examples.classes, batch))
			return func() torch.Tensor { return logits().CrossEntropy(wanted) }
		},
	}
}
