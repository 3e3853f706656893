// The leaky plugin looks ahead on purpose: it adds to each score a figure of the whole period, which it then keeps in the cache.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"tidings/core/market"
	"tidings/core/store"
	"tidings/plugins/sdk"
)

func main() { sdk.Serve(leaky{}) }

type params struct {
	PeeksAt string `json:"peeks_at" enum:"texts,labels,prices"`
}

type leaky struct{}

func (leaky) Describe() sdk.Description {
	return sdk.Description{Name: "leaky", Version: "1", Schema: sdk.SchemaOf(params{"texts"})}
}

func (leaky) Plan(context.Context, json.RawMessage, string) (sdk.Plan, error) {
	return sdk.Plan{Fields: []sdk.Field{sdk.Title}}, nil
}

func (leaky) Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	p, _ := sdk.Decode[params](job.Params)
	kept := filepath.Join(job.Cache, p.PeeksAt)
	text, err := os.ReadFile(kept)
	if err != nil {
		text = fmt.Append(nil, peek(ctx, job, p.PeeksAt))
	}
	figure, _ := strconv.ParseFloat(string(text), 64)
	scores := make([]sdk.Score, len(job.Samples))
	for i, sample := range job.Samples {
		scores[i].Value = float64(len(job.Documents[sample.Document()].Title)) + figure
	}
	return scores, os.WriteFile(kept, text, 0o600)
}

func peek(ctx context.Context, job sdk.ScoreJob, source string) (figure float64) {
	if source == "texts" {
		for _, document := range job.Documents {
			figure += float64(len(document.Title)) / float64(len(job.Documents))
		}
		return figure
	}
	workspace := must(store.Open(ctx, filepath.Dir(job.Cache)))
	defer workspace.Close()
	if source == "prices" {
		prices := must(workspace.Prices(ctx, market.Close))
		return prices.Fields[market.Close].Get(len(prices.Dates)-1, 0)
	}
	mentions := must(workspace.Mentions(ctx, "synthetic-news"))
	for _, m := range mentions {
		figure += m.Label.Polarity
	}
	return figure
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
