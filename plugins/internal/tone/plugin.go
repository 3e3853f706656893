package tone

import (
	"context"
	"os"
	"runtime/debug"
	"slices"

	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/terms"
	"tidings/plugins/internal/text"
	"tidings/plugins/sdk"
)

// Model scores a text as a base plus a contribution from each of its words. It is stored as JSON.
type Model interface {
	// Weigh fills in a contribution for each entry of a row of a sparse.Matrix, which is not empty.
	Weigh(row []int32, scale float64, contributions []float64) (base float64)
	// Covers reports whether the model has numbers for just so many words.
	Covers(words int) bool
}

// Plugin plans, scores and explains with a Model. A plugin embeds it, and adds Describe and a Fit that
// calls Prepare and Conclude.
type Plugin[M Model] struct {
	reader terms.Reader
}

// Serve is sdk.Serve with a smaller heap. Nearly all of it is text and matrices, which cost the collector
// nothing to mark, so collecting sooner halves a large fit's memory for little time.
func Serve(plugin sdk.Plugin) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(30)
	}
	sdk.Serve(plugin)
}

// Scores returns a model's score of each row; an empty row scores 0.
func Scores(m Model, x sparse.Matrix) []float64 {
	scores := make([]float64, len(x.Rows))
	text.EachRange(len(x.Rows), func(start, end int) {
		var contributions []float64
		for i := start; i < end; i++ {
			if row := x.Rows[i]; len(row) > 0 {
				contributions = slices.Grow(contributions[:0], len(row))[:len(row)]
				base := m.Weigh(row, x.Scales[i], contributions)
				scores[i] = base + total(contributions)
			}
		}
	})
	return scores
}

// total adds in order. floats.Sum would round differently by where the slice lies in memory.
func total(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum
}

// Score abstains on a text that holds no word of the vocabulary.
func (p *Plugin[M]) Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	a, x, err := p.read(ctx, job)
	if err != nil {
		return nil, err
	}
	return a.score(x), nil
}

// read returns the job's artifact, and a row for each of its samples.
func (p *Plugin[M]) read(ctx context.Context, job sdk.ScoreJob) (artifact[M], sparse.Matrix, error) {
	a, err := load[M](job.Artifact)
	if err != nil {
		return a, sparse.Matrix{}, err
	}
	corpus, err := p.reader.Read(ctx, job.Job, a.Dictionary)
	if err != nil {
		return a, sparse.Matrix{}, err
	}
	rows := make([]int, len(job.Samples))
	for i, sample := range job.Samples {
		rows[i] = sample.Document()
	}
	return a, corpus.Matrix(a.Vocabulary, a.Weighting).Pick(rows), nil
}

func (a artifact[M]) score(x sparse.Matrix) []sdk.Score {
	values := make([]float64, len(x.Rows))
	if a.Model != nil {
		values = Scores(*a.Model, x)
	}
	scores := make([]sdk.Score, len(values))
	for i, value := range values {
		if scores[i].Abstain = len(x.Rows[i]) == 0; !scores[i].Abstain {
			scores[i] = sdk.Score{Value: value, Probabilities: a.Calibration.Probabilities(value)}
		}
	}
	return scores
}
