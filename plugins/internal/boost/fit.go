package boost

import (
	"context"
	"fmt"
	"math"
	"runtime/debug"
	"slices"

	"tidings/plugins/internal/reports"
	"tidings/plugins/internal/validation"
	"tidings/plugins/internal/xgb"
	"tidings/plugins/sdk"
)

// Fit implements sdk.Learner.
func (p Plugin[F]) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	params, err := sdk.Decode[Params](job.Params)
	if err != nil {
		return nil, err
	}
	job.Report(sdk.Progress{Stage: "finding features"})
	lesson, err := p.Method.Learn(ctx, &job)
	if err != nil {
		return nil, err
	}
	job.Documents = nil
	train, checks, err := reports.Readable(job, lesson.Rows)
	if err != nil {
		return nil, err
	}
	names, labels := lesson.Features.Names(), params.Labels(train, job.Classes)
	mean := 0.0
	for _, label := range labels {
		mean += float64(label) / float64(len(labels))
	}
	a := artifact[F]{Features: lesson.Features, Centre: mean}
	if params.Objective == reports.Classification {
		a.Centre = math.Log(mean / (1 - mean))
	}

	held := matrixOf(lesson.Rows, reports.Documents(checks), len(names))
	var effects effects
	fit, err := xgb.Train(ctx, func() (xgb.Matrix, []float32) {
		x := matrixOf(lesson.Rows, reports.Documents(train), len(names))
		lesson.Rows, effects = nil, effectsOf(x, labels, mean)
		debug.FreeOSMemory() // XGBoost is about to need it
		return x, labels
	}, func() (xgb.Matrix, []float32) {
		debug.FreeOSMemory()
		return held, params.Labels(checks, job.Classes)
	}, params.options(job, mean))
	if err != nil {
		return nil, err
	}
	a.trees = fit.Model
	scores, err := a.values(held)
	if err != nil {
		return nil, err
	}
	a.Calibration = validation.Calibrate(validation.ClassShares(len(job.Classes), train), scores, checks)
	verdict := validation.Judge(job, train, checks, scores)
	return slices.Concat(importance(lesson.Kind, names, fit.Gains, effects), lesson.Findings, []sdk.Finding{lossCurve(fit), verdict}), a.save(job.Artifact)
}

func (p Params) options(job sdk.FitJob, meanLabel float64) xgb.Options {
	objective := "reg:squarederror"
	if p.Objective == reports.Classification {
		objective = "binary:logistic"
	}
	return xgb.Options{
		Trees: p.Trees, Patience: p.Patience,
		Params: map[string]string{
			"objective": objective, "tree_method": "hist", "device": job.Device, "seed": fmt.Sprint(job.Seed), "base_score": fmt.Sprint(float32(meanLabel)),
			"max_depth": fmt.Sprint(p.Depth), "eta": fmt.Sprint(p.LearningRate), "subsample": fmt.Sprint(p.Subsample), "min_child_weight": fmt.Sprint(p.MinLeaf),
		},
		Report: func(trees int, loss xgb.Loss) {
			job.Report(sdk.Progress{Stage: "training", Done: trees, Total: p.Trees, Metrics: map[string]float64{"loss": loss.Training, "validation_loss": loss.Validation}})
		},
	}
}
