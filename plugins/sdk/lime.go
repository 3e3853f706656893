package sdk

import (
	"context"
	"fmt"
	"slices"

	"tidings/plugins/internal/lime"
)

// The methods that Serve gives every plugin.
const (
	LIME           = "lime"
	LIMECharacters = "lime-characters"
)

type limeOptions struct {
	Samples int    `json:"samples" minimum:"20" maximum:"10000" jsonschema:"Variants of the text to score. More give steadier weights, and take longer."`
	Seed    uint32 `json:"seed" jsonschema:"Decides which variants are drawn."`
}

// samplesPerUnit is the fewest variants that give a unit a weight of its own.
const samplesPerUnit = 4

func limeMethods() []Method {
	schema := SchemaOf(limeOptions{Samples: 500, Seed: 1})
	return []Method{
		{LIME, "Deletes words at random, and fits a line to the scores", schema},
		{LIMECharacters, "Deletes characters at random, and fits a line to the scores", schema},
	}
}

func explainByLIME(ctx context.Context, p Plugin, job ExplainJob) ([]Explanation, error) {
	options, err := Decode[limeOptions](job.Options)
	explanations := make([]Explanation, len(job.Samples))
	for i := 0; i < len(job.Samples) && err == nil; i++ {
		explanations[i], err = limeOfSample(ctx, p, job, job.Samples[i], options)
	}
	return explanations, err
}

func limeOfSample(ctx context.Context, p Plugin, job ExplainJob, sample Sample, options limeOptions) (Explanation, error) {
	e := Explanation{Method: job.Method, Signed: true, Score: Score{Abstain: true}}
	units, size := limeUnits(job, sample, options.Samples/samplesPerUnit)
	count := len(slices.Concat(units...))
	if count == 0 {
		return e, nil
	}
	variants := lime.Draw(count, options.Samples, uint64(options.Seed))
	scores, err := p.Score(ctx, variantsJob(job.Job, sample, units, variants))
	switch {
	case err != nil:
		return e, err
	case len(scores) != len(variants):
		return e, fmt.Errorf("it returned %d scores for %d samples", len(scores), len(variants))
	case scores[0].Abstain:
		return e, nil
	}
	values := make([]float64, len(scores))
	for i, score := range scores {
		if !score.Abstain {
			values[i] = score.Value
		}
	}
	surrogate, err := lime.Regress(variants, values)
	if err != nil {
		return e, err
	}
	for item, placed := range sample.Items {
		text := job.Documents[placed.Document].Text()
		offsets := CodePoints(text)
		for _, unit := range units[item] {
			e.Spans = append(e.Spans, Span{item, offsets[unit.Start], offsets[unit.End], text[unit.Start:unit.End], surrogate.Weights[len(e.Spans)]})
		}
	}
	e.Score, e.Base = scores[0], surrogate.Intercept
	e.Note = fmt.Sprintf("A weight is what keeping that part adds to the score, by a line through %d variants of the text (R² %.2f). "+
		"A variant on which the model has no opinion counts as 0.", len(variants), surrogate.Fit)
	if size > 1 {
		e.Note += fmt.Sprintf(" The text is long, so its parts were deleted %d at a time; more samples give finer weights.", size)
	}
	return e, nil
}

// limeUnits divides each of a sample's texts, joining size neighbours so that there are about most units or fewer.
func limeUnits(job ExplainJob, sample Sample, most int) (units [][]lime.Unit, size int) {
	divide := lime.Words
	if job.Method == LIMECharacters {
		divide = lime.Characters
	}
	for _, item := range sample.Items {
		units = append(units, divide(job.Documents[item.Document].Text()))
	}
	size = max(1, (len(slices.Concat(units...))+most-1)/most)
	for item := range units {
		units[item] = lime.Grouped(units[item], size)
	}
	return units, size
}

// variantsJob has a sample for each variant, whose units run through the items in order.
func variantsJob(job Job, sample Sample, units [][]lime.Unit, variants [][]bool) ScoreJob {
	varied := ScoreJob{Job: job, Samples: make([]Sample, len(variants))}
	varied.Documents = nil
	for i, kept := range variants {
		for item, placed := range sample.Items {
			d := job.Documents[placed.Document]
			text := d.Text() // which starts with the title and ends with the body
			d.Title = lime.Delete(text, lime.Unit{End: len(d.Title)}, units[item], kept)
			d.Body = lime.Delete(text, lime.Unit{Start: len(text) - len(d.Body), End: len(text)}, units[item], kept)
			varied.Samples[i].Items = append(varied.Samples[i].Items, Item{len(varied.Documents), placed.DaysAgo})
			varied.Documents, kept = append(varied.Documents, d), kept[len(units[item]):]
		}
	}
	return varied
}
