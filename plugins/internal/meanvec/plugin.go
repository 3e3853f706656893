// Package meanvec is the whole of a plugin that classifies a text by the mean of its word vectors, apart from the classifier.
package meanvec

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"tidings/plugins/internal/bounded"
	"tidings/plugins/internal/embedding"
	"tidings/plugins/internal/reports"
	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/terms"
	"tidings/plugins/internal/text"
	"tidings/plugins/internal/validation"
	"tidings/plugins/internal/wordvec"
	"tidings/plugins/sdk"
)

// Classifier is stored with gob.
type Classifier interface {
	// Probabilities returns those of the classes for each row.
	Probabilities(rows [][]float32) [][]float64
	// IsSound reports whether a stored classifier can be run on rows of that width, to give so many classes.
	IsSound(width, classes int) bool
}

// Set is texts as vectors, with their classes.
type Set struct {
	Rows    [][]float32
	Classes []int
}

// Plugin is an sdk.Learner, once it is given a Describe.
type Plugin[C Classifier] struct {
	// Learn fits the classifier.
	Learn  func(ctx context.Context, job sdk.FitJob, train, validation Set) (C, []sdk.Finding, error)
	reader terms.Reader
}

// Defaults suit a corpus of some thousand short texts.
func Defaults() embedding.Params {
	p := embedding.Defaults()
	p.MinDocuments = 2
	return p
}

// Plan implements sdk.Plugin.
func (*Plugin[C]) Plan(ctx context.Context, encoded json.RawMessage, _ string) (sdk.Plan, error) {
	p, err := sdk.Decode[embedding.Params](encoded)
	if err != nil {
		return sdk.Plan{}, err
	}
	plan := sdk.Plan{
		Fields: []sdk.Field{sdk.Title, sdk.Body}, Precision: "float32",
		Target: sdk.Target{Kind: sdk.LabelOrReturn}, Aggregation: sdk.Aggregation{Kind: sdk.DecayedSum, Days: 30},
	}
	plan.Outside, err = p.Outside(ctx)
	return plan, err
}

// model is a fit's artifact.
type model[C Classifier] struct {
	Vectors    wordvec.Vectors
	Classes    []sdk.Class
	Classifier C
}

const modelFile = "model.gob"

// Fit implements sdk.Learner.
func (p *Plugin[C]) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	params, err := sdk.Decode[embedding.Params](job.Params)
	if err != nil {
		return nil, err
	}
	corpus, err := p.reader.Read(ctx, job.Job, nil)
	if err != nil {
		return nil, err
	}
	m := model[C]{Classes: job.Classes}
	if m.Vectors, err = params.Fit(ctx, corpus, job); err != nil {
		return nil, err
	}
	m.Vectors.Standardise()
	texts := corpus.Sequences(m.Vectors.Words, math.MaxInt)
	train, checks, err := reports.Readable(job, texts)
	if err != nil {
		return nil, err
	}
	setOf := func(examples []sdk.Example) Set {
		set := Set{Rows: means(m.Vectors, sparse.Pick(texts, reports.Documents(examples)))}
		for _, e := range examples {
			set.Classes = append(set.Classes, e.Class)
		}
		return set
	}
	held := setOf(checks)
	var findings []sdk.Finding
	if m.Classifier, findings, err = p.Learn(ctx, job, setOf(train), held); err != nil {
		return nil, err
	}
	scores := m.score(held.Rows)
	values := make([]float64, len(scores))
	for i, score := range scores {
		values[i] = score.Value
	}
	return append(findings, validation.Judge(job, train, checks, values)), m.save(job.Artifact)
}

func (m model[C]) save(folder string) error {
	file, err := os.Create(filepath.Join(folder, modelFile))
	if err != nil {
		return err
	}
	return errors.Join(gob.NewEncoder(file).Encode(m), file.Close())
}

func load[C Classifier](folder string) (m model[C], err error) {
	content, err := bounded.ReadArtifact(folder, modelFile)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(content)).Decode(&m)
	}
	if err != nil || m.Vectors.Width < 1 || m.Vectors.Width > len(m.Vectors.Values) || len(m.Vectors.Values) != len(m.Vectors.Words)*m.Vectors.Width ||
		!m.Classifier.IsSound(m.Vectors.Width, len(m.Classes)) {
		return m, fmt.Errorf("the model in %s is damaged; delete that folder and repeat the run", folder)
	}
	return m, nil
}

// Score implements sdk.Plugin. It abstains on a text with no known word.
func (p *Plugin[C]) Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	m, err := load[C](job.Artifact)
	if err != nil {
		return nil, err
	}
	corpus, err := p.reader.Read(ctx, job.Job, nil)
	if err != nil {
		return nil, err
	}
	byDocument := corpus.Sequences(m.Vectors.Words, math.MaxInt)
	var texts [][]int32
	var readable []int
	for i, sample := range job.Samples {
		if words := byDocument[sample.Document()]; len(words) > 0 {
			texts, readable = append(texts, words), append(readable, i)
		}
	}
	scores := slices.Repeat([]sdk.Score{{Abstain: true}}, len(job.Samples))
	if len(texts) == 0 {
		return scores, nil
	}
	for k, score := range m.score(means(m.Vectors, texts)) {
		scores[readable[k]] = score
	}
	return scores, nil
}

func (m model[C]) score(rows [][]float32) []sdk.Score {
	probabilities := m.Classifier.Probabilities(rows)
	scores := make([]sdk.Score, len(probabilities))
	for i := range scores {
		scores[i].Probabilities = probabilities[i]
		for class, probability := range probabilities[i] {
			scores[i].Value += probability * m.Classes[class].Value
		}
	}
	return scores
}

func means(v wordvec.Vectors, texts [][]int32) [][]float32 {
	rows := slices.Collect(slices.Chunk(make([]float32, len(texts)*v.Width), v.Width))
	text.EachRange(len(texts), func(start, end int) {
		for i := start; i < end; i++ {
			share := 1 / float32(len(texts[i]))
			for _, word := range texts[i] {
				for k, value := range v.Row(int(word)) {
					rows[i][k] += share * value
				}
			}
		}
	})
	return rows
}
