package main

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"tidings/plugins/internal/hub/weights"
	"tidings/plugins/internal/layers"
	"tidings/plugins/internal/reports"
	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/torch"
	"tidings/plugins/internal/train"
	"tidings/plugins/internal/validation"
	"tidings/plugins/sdk"
)

// Fit implements sdk.Learner.
func (r *plugin) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	p, device, err := decode(job.Params, job.Device)
	if err != nil {
		return nil, err
	}
	corpus, err := r.reader.Read(ctx, job.Job, nil)
	if err != nil {
		return nil, err
	}
	vectors, err := p.Fit(ctx, corpus, job)
	if err != nil {
		return nil, err
	}
	vectors.Standardise()
	p.Width = vectors.Width
	m := model{architecture{params: p, Words: vectors.Words}, weights.Set{layers.EmbeddingName: {Shape: []int{len(vectors.Words), p.Width}, Values: vectors.Values}}}
	titles := corpus.Sequences(m.Words, m.MaxWords)
	training, checks, err := reports.Readable(job, titles)
	if err != nil {
		return nil, err
	}
	o := newObjective(p.Objective, p.Labels(training, job.Classes))
	m.Scale = o.scale

	var history train.History
	err = torch.Run(device, job.Seed, func(s *torch.Session) error {
		n, from, err := build(s, m, true)
		if err != nil {
			return err
		}
		bind := func(examples []sdk.Example) train.Set {
			return n.bind(sparse.Pick(titles, reports.Documents(examples)), p.Labels(examples, job.Classes), o)
		}
		task := train.Task{Parameters: from.Parameters, Train: bind(training), Validation: bind(checks), Report: job.Report}
		if history, err = train.Fit(ctx, s, task, p.trainOptions(len(training))); err == nil {
			from.Update()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	scores, err := m.values(ctx, device, sparse.Pick(titles, reports.Documents(checks)))
	if err != nil {
		return nil, err
	}
	m.Calibration = validation.Calibrate(validation.ClassShares(len(job.Classes), training), scores, checks)
	verdict := validation.Judge(job, training, checks, scores)
	return []sdk.Finding{history.Finding(), verdict}, layers.Save(job.Artifact, architectureFile, m.architecture, m.weights)
}

func (p params) trainOptions(examples int) train.Options {
	const usual, most, enoughSteps = 5, 50, 1000
	return train.Options{
		Epochs:    cmp.Or(p.Epochs, min(max(usual, enoughSteps*p.BatchSize/examples), most)),
		BatchSize: p.BatchSize, LearningRate: p.LearningRate, Warmup: 0.05,
		WeightDecay: p.WeightDecay, MaxGradientNorm: 1, ChecksPerEpoch: 2, Patience: p.Patience,
	}
}

// objective predicts a label, or its log odds, as centre + scale·output.
type objective struct {
	logistic      bool
	centre, scale float64
}

func newObjective(name string, labels []float32) objective {
	wide := make([]float64, len(labels))
	for i, label := range labels {
		wide[i] = float64(label)
	}
	mean, deviation := stat.MeanStdDev(wide, nil)
	if name == reports.Classification {
		return objective{true, math.Log(mean / (1 - mean)), 1}
	}
	return objective{false, mean, deviation}
}

// bind gives the trainer the network's loss on some titles: the log loss, or the squared error in variances of the labels.
func (n *network) bind(titles [][]int32, labels []float32, o objective) train.Set {
	centre := n.session.Floats([]float32{float32(o.centre)})
	return train.Set{Lengths: lengthsOf(titles), Losses: func(in *torch.Feed, batch []int) func() torch.Tensor {
		b, wanted := pack(in, sparse.Pick(titles, batch)), in.Floats(sparse.Pick(labels, batch), len(batch))
		return func() torch.Tensor {
			predicted := n.outputs(b).Scale(o.scale).Add(centre)
			if o.logistic {
				return predicted.LogLoss(wanted)
			}
			errors := predicted.Sub(wanted).Scale(1 / o.scale)
			return errors.Mul(errors)
		}
	}}
}

func lengthsOf(titles [][]int32) []int {
	lengths := make([]int, len(titles))
	for i, words := range titles {
		lengths[i] = len(words)
	}
	return lengths
}
