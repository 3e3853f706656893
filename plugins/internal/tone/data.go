package tone

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"tidings/plugins/internal/segment"
	"tidings/plugins/internal/sparse"
	"tidings/plugins/internal/terms"
	"tidings/plugins/sdk"
)

// Data is a fold as matrices. Its vocabulary comes from the training texts alone.
type Data struct {
	Vocabulary        []string
	Train, Validation Set

	params     Params
	weighting  terms.Weighting
	dictionary []segment.Entry
	overCap    int
}

// Set is the examples that hold a word of the vocabulary. The others would get no score, so they teach nothing.
type Set struct {
	X sparse.Matrix
	Y []float64

	examples []sdk.Example
}

// Prepare reads a fit's texts, and takes them out of the job so that their memory can be reused.
func (p *Plugin[M]) Prepare(ctx context.Context, job *sdk.FitJob, weighting terms.Weighting) (Data, error) {
	params, err := sdk.Decode[Params](job.Params)
	if err != nil {
		return Data{}, err
	}
	lists, err := readLists(params)
	if err != nil {
		return Data{}, err
	}
	train, texts := capEachDay(*job, params.PerDay), job.Job
	job.Documents = nil
	corpus, err := p.reader.Read(ctx, texts, lists.dictionary)
	if err != nil {
		return Data{}, err
	}
	d := Data{params: params, weighting: weighting, dictionary: lists.dictionary, overCap: len(job.Train) - len(train)}
	documents := make([]int, len(train))
	for i, e := range train {
		documents[i] = e.Document()
	}
	if d.Vocabulary = corpus.Vocabulary(documents, lists.stopWords, params.MinDocuments, params.MaxWords); len(d.Vocabulary) == 0 {
		return d, fmt.Errorf("%w: no word occurs in %d of the %d training texts; train on more text or lower min_documents",
			sdk.ErrUnfit, params.MinDocuments, len(train))
	}
	x := corpus.Matrix(d.Vocabulary, weighting)
	d.Train, d.Validation = newSet(x, train), newSet(x, job.Validation)
	if slices.Min(d.Train.Y) == slices.Max(d.Train.Y) {
		return d, fmt.Errorf("%w: every training text with a known word has the same target; check the labels, or train on a longer period", sdk.ErrUnfit)
	}
	return d, nil
}

func newSet(x sparse.Matrix, examples []sdk.Example) (s Set) {
	var rows []int
	for _, e := range examples {
		if row := e.Document(); len(x.Rows[row]) > 0 {
			rows, s.Y, s.examples = append(rows, row), append(s.Y, e.Target), append(s.examples, e)
		}
	}
	s.X = x.Pick(rows)
	return s
}

// capEachDay keeps at most so many of each day's training examples, drawn by a hash of the seed, the
// day and the text. Undated examples are all kept.
func capEachDay(job sdk.FitJob, most int) []sdk.Example {
	if most == 0 {
		return job.Train
	}
	byDay := map[int][]int{}
	for i, e := range job.Train {
		byDay[e.Day] = append(byDay[e.Day], i)
	}
	dropped := make([]bool, len(job.Train))
	for day, places := range byDay {
		if day == 0 || len(places) <= most {
			continue
		}
		lots := make(map[int][]byte, len(places))
		for _, i := range places {
			lot := sha256.Sum256(fmt.Appendf(nil, "%d %d %s", job.Seed, day, job.Documents[job.Train[i].Document()].Text()))
			lots[i] = lot[:]
		}
		slices.SortStableFunc(places, func(a, b int) int { return bytes.Compare(lots[a], lots[b]) })
		for _, i := range places[most:] {
			dropped[i] = true
		}
	}
	var kept []sdk.Example
	for i, e := range job.Train {
		if !dropped[i] {
			kept = append(kept, e)
		}
	}
	return kept
}

// Signs returns 1 for each positive target and 0 for each negative one. A target of 0 is half of each.
func Signs(targets []float64) []float64 {
	signs := make([]float64, len(targets))
	for i, target := range targets {
		signs[i] = float64(1+cmp.Compare(target, 0)) / 2
	}
	return signs
}
