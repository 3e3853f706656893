// Command tidings-plugin-w2v-forest classifies a text by a random forest on the mean of its word vectors.
package main

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"tidings/plugins/internal/embedding"
	"tidings/plugins/internal/meanvec"
	"tidings/plugins/internal/text"
	"tidings/plugins/sdk"
)

func main() { sdk.Serve(newPlugin()) }

type plugin struct{ meanvec.Plugin[forest] }

func newPlugin() *plugin { return &plugin{meanvec.Plugin[forest]{Learn: grow}} }

type params struct {
	Trees   int `json:"trees" minimum:"1" maximum:"2000" jsonschema:"The number of trees."`
	Depth   int `json:"depth" minimum:"1" maximum:"100" jsonschema:"The greatest depth of a tree."`
	MinLeaf int `json:"min_leaf" minimum:"1" jsonschema:"The fewest training texts in a leaf."`
	embedding.Params
}

func (*plugin) Describe() sdk.Description {
	return sdk.Description{
		Name: "w2v-forest", Version: "1.0.0", Summary: "A random forest on the mean of a text's word2vec vectors",
		Devices: []string{sdk.DeviceCPU}, Schema: sdk.SchemaOf(params{Trees: 200, Depth: 30, MinLeaf: 3, Params: meanvec.Defaults()}),
	}
}

// forest gives a text the mean of its leaves' class shares.
type forest struct {
	Classes int
	Trees   []tree
}

func grow(ctx context.Context, job sdk.FitJob, train, _ meanvec.Set) (forest, []sdk.Finding, error) {
	p, err := sdk.Decode[params](job.Params)
	if err != nil {
		return forest{}, nil, err
	}
	f, columns := forest{len(job.Classes), make([]tree, p.Trees)}, binned(train.Rows)
	var done atomic.Int64
	text.Each(p.Trees, func(i int) {
		if ctx.Err() != nil {
			return
		}
		g := grower{params: p, columns: columns, classOf: train.Classes, classes: f.Classes, random: rand.New(rand.NewPCG(uint64(job.Seed), uint64(i)))}
		f.Trees[i] = g.onBootstrapSample()
		job.Report(sdk.Progress{Stage: "growing trees", Done: int(done.Add(1)), Total: p.Trees})
	})
	return f, nil, ctx.Err()
}

func (f forest) IsSound(width, classes int) bool {
	return f.Classes == classes && classes > 0 && len(f.Trees) > 0 && !slices.ContainsFunc(f.Trees, func(t tree) bool { return !t.isSound(width, classes) })
}

func (f forest) Probabilities(rows [][]float32) [][]float64 {
	probabilities := slices.Collect(slices.Chunk(make([]float64, len(rows)*f.Classes), f.Classes))
	text.EachRange(len(rows), func(start, end int) {
		for _, t := range f.Trees {
			for i := start; i < end; i++ {
				for class, share := range t.Shares[t.leafOf(rows[i]):][:f.Classes] {
					probabilities[i][class] += float64(share)
				}
			}
		}
		for _, row := range probabilities[start:end] {
			floats.Scale(1/floats.Sum(row), row)
		}
	})
	return probabilities
}
