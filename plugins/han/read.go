package main

import (
	"context"
	"iter"
	"slices"

	"tidings/plugins/internal/torch"
	"tidings/plugins/internal/train"
	"tidings/plugins/sdk"
)

// newsPerBatch is how many items are turned into vectors at a time.
const newsPerBatch = 4096

// reading is what a model makes of some windows. The weights are there only on request.
type reading struct {
	logits      [][]float32 // by sample
	wordWeights [][]float32 // by document, for each of its known words
	newsWeights [][]float32 // by distinct day, for each of its documents
	dayWeights  [][]float32 // by sample, for each of its days with news, oldest first
}

// read runs the model on all samples, and encodes each news item once.
func (m model) read(ctx context.Context, device torch.Device, from batcher, withWeights bool, report func(sdk.Progress)) (reading, error) {
	r := reading{logits: make([][]float32, len(from.samples))}
	if withWeights {
		r.wordWeights, r.newsWeights = make([][]float32, len(from.news)), make([][]float32, len(from.days))
		r.dayWeights = make([][]float32, len(from.samples))
	}
	used := newNumbering(len(from.news))
	for _, documents := range from.days {
		for _, document := range documents {
			used.number(int(document))
		}
	}
	return r, torch.Run(device, 0, func(s *torch.Session) error {
		n, _, err := build(s, m, false)
		if err != nil {
			return err
		}
		news, done := s.Zeros(len(used.members), m.Width), 0
		readNews := func(documents []int) {
			s.Inference(func() {
				b, first := from.newsBatch(documents, device), used.number(documents[0])
				items := n.readNews(feedNews(s.Feed(), b))
				news.Slice(first, first+len(documents)).Assign(items.vectors)
				scatter(r.wordWeights, documents, items.weights, b.wordsOf)
			})
		}
		readSamples := func(samples []int) {
			s.Inference(func() {
				b := from.sampleBatch(samples)
				rows := make([]int, len(b.news))
				for i, document := range b.news {
					rows[i] = used.number(document)
				}
				v := n.readSamples(n.feedSamples(s.Feed(), b), news.Rows(s.Indices(rows)))
				logits, classes := v.logits.Values(), len(m.Classes)
				for i, sample := range samples {
					r.logits[sample] = logits[i*classes : (i+1)*classes]
				}
				scatter(r.newsWeights, b.distinct, v.newsWeights, b.newsOf)
				scatter(r.dayWeights, samples, v.dayWeights, b.daysOf)
			})
			done += len(samples)
			report(sdk.Progress{Stage: "scoring", Done: done, Total: len(r.logits)})
		}
		if err := eachPart(ctx, s, slices.Collect(slices.Chunk(used.members, newsPerBatch)), readNews); err != nil {
			return err
		}
		return eachPart(ctx, s, train.RunBatches(from.runs(), device), readSamples)
	})
}

// eachPart calls work on each batch, or on as much of it at a time as there is memory for.
func eachPart(ctx context.Context, s *torch.Session, batches [][]int, work func([]int)) error {
	var room train.Room
	for _, batch := range batches {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		room.Each(s, batch, nil, work)
	}
	return nil
}

// scatter puts each group's weights at its place in into, unless that is nil.
func scatter(into [][]float32, places []int, weights torch.Tensor, g groups) {
	if into == nil {
		return
	}
	values := weights.Values()
	for group, place := range places {
		start, end := g.bounds(group)
		into[place] = values[start:end]
	}
}

// byAge yields the age and weight of each day of a sample that has news.
func (r reading) byAge(w windows, sample int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		days, weights := w.samples[sample], r.dayWeights[sample]
		for position, day := range days {
			if day == noNews {
				continue
			}
			if !yield(len(days)-1-position, float64(weights[0])) {
				return
			}
			weights = weights[1:]
		}
	}
}
