package main

import (
	"context"
	"errors"
	"slices"

	"tidings/plugins/sdk"
)

// trial is one penalty's mean log loss on the validation samples.
type trial struct{ c, loss float64 }

// fit learns from the training examples alone; validation only chooses the penalty. It
// weakens the penalty, starting each fit from the last, until the validation loss stops falling.
func fit(ctx context.Context, job sdk.FitJob, p params) (model, []trial, error) {
	if !slices.ContainsFunc(job.Train, func(e sdk.Example) bool { return e.Class != job.Train[0].Class }) {
		return model{}, nil, errors.New("the training samples hold fewer than two classes; " +
			"train on a longer period, or check the labels")
	}
	texts, _ := distinctTexts(job.Documents, samplesOf(job.Train))
	encoder, err := learnEncoder(ctx, texts, p)
	if err != nil {
		return model{}, nil, err
	}
	train, err := newDataset(ctx, job, encoder, job.Train)
	if err != nil {
		return model{}, nil, err
	}
	validation, err := newDataset(ctx, job, encoder, job.Validation)
	if err != nil {
		return model{}, nil, err
	}

	candidates := []float64{0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100}
	if p.C > 0 {
		candidates = []float64{p.C}
	}
	best := make([]float64, (train.ngrams+1)*train.classes)
	var trials []trial
	for i, c := range candidates {
		coefficients, err := train.regress(ctx, best, c)
		if err != nil {
			return model{}, nil, err
		}
		loss, _ := validation.logLoss(coefficients)
		loss /= float64(len(job.Validation))
		trials = append(trials, trial{c, loss})
		trainingLoss, _ := train.logLoss(coefficients)
		job.Report(sdk.Progress{
			Stage: "fitting", Done: i + 1, Total: len(candidates),
			Metrics: map[string]float64{"c": c, "loss": trainingLoss / float64(len(job.Train)), "validation_loss": loss},
		})
		if i > 0 && loss >= trials[i-1].loss {
			break
		}
		best = coefficients
	}
	return model{Encoder: encoder, Classes: job.Classes, Coefficients: best}, trials, nil
}

func samplesOf(examples []sdk.Example) []sdk.Sample {
	samples := make([]sdk.Sample, len(examples))
	for i, example := range examples {
		samples[i] = example.Sample
	}
	return samples
}

func newDataset(ctx context.Context, job sdk.FitJob, e encoder, examples []sdk.Example) (dataset, error) {
	features, err := e.encode(ctx, job.Job, samplesOf(examples))
	d := dataset{features: features, classes: len(job.Classes)}
	for _, example := range examples {
		d.answers = append(d.answers, example.Class)
	}
	return d, err
}
