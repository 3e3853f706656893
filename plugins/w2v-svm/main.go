// Command tidings-plugin-w2v-svm classifies a text by a support vector machine on the mean of its word vectors.
package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"tidings/plugins/internal/embedding"
	"tidings/plugins/internal/meanvec"
	"tidings/plugins/internal/sparse"
	"tidings/plugins/sdk"
)

func main() { sdk.Serve(newPlugin()) }

type plugin struct{ meanvec.Plugin[machine] }

func newPlugin() *plugin { return &plugin{meanvec.Plugin[machine]{Learn: learn}} }

type params struct {
	C         float64 `json:"c" minimum:"0" jsonschema:"The weight of the errors against the margin. 0 chooses among 0.1, 1 and 10 on the validation texts."`
	Landmarks int     `json:"landmarks" minimum:"1" maximum:"8192" jsonschema:"Training texts through which the kernel is approximated. With as many as there are texts it is exact."`
	embedding.Params
}

func (*plugin) Describe() sdk.Description {
	return sdk.Description{
		Name: "w2v-svm", Version: "1.1.0", Summary: "A support vector machine with a Gaussian kernel on the mean of a text's word2vec vectors",
		Devices: []string{sdk.DeviceCPU}, Schema: sdk.SchemaOf(params{Landmarks: 512, Params: meanvec.Defaults()}),
	}
}

// machine sets each class against the rest.
type machine struct {
	Kernel  kernel
	Weights *mat.Dense // [feature, class]
	// Sharpness scales the decision values into log probabilities.
	Sharpness float64
}

func learn(ctx context.Context, job sdk.FitJob, train, validation meanvec.Set) (best machine, _ []sdk.Finding, err error) {
	p, err := sdk.Decode[params](job.Params)
	if err != nil {
		return best, nil, err
	}
	drawn := rand.New(rand.NewPCG(uint64(job.Seed), 0)).Perm(len(train.Rows))
	k, err := newKernel(train.Rows, sparse.Pick(train.Rows, drawn[:min(len(drawn), p.Landmarks)]))
	if err != nil {
		return best, nil, err
	}
	x, held, costs := newDesign(k, train.Rows), k.expand(validation.Rows), []float64{0.1, 1, 10}
	if p.C > 0 {
		costs = []float64{p.C}
	}
	trials, lowest := sdk.Finding{Title: "Validation loss by c", Chart: sdk.ChartLines, Columns: []sdk.Column{{Name: "log loss"}}}, math.Inf(1)
	var weights *mat.Dense
	for i, c := range costs {
		job.Report(sdk.Progress{Stage: "training", Done: i, Total: len(costs)})
		if weights, err = x.separate(ctx, train.Classes, len(job.Classes), c, weights); err != nil {
			return best, nil, err
		}
		sharpness, loss := sharpen(k.decisions(held, weights), validation.Classes)
		trials.Labels, trials.Columns[0].Values = append(trials.Labels, fmt.Sprint(c)), append(trials.Columns[0].Values, loss)
		if loss < lowest {
			best, lowest, trials.Mark = machine{k, weights, sharpness}, loss, fmt.Sprint(c)
		}
	}
	return best, []sdk.Finding{trials}, nil
}

func (m machine) IsSound(width, classes int) bool {
	has := func(x *mat.Dense, rows, columns int) bool {
		return x != nil && x.RawMatrix().Rows == rows && x.RawMatrix().Cols == columns
	}
	if m.Kernel.Landmarks == nil {
		return false
	}
	count := m.Kernel.Landmarks.RawMatrix().Rows
	return has(m.Kernel.Landmarks, count, width) && has(m.Kernel.Whitener, count, count) && has(m.Weights, count+1, classes)
}

func (m machine) Probabilities(rows [][]float32) [][]float64 {
	return softmax(m.Kernel.decisions(m.Kernel.expand(rows), m.Weights), m.Sharpness)
}

func softmax(values *mat.Dense, sharpness float64) [][]float64 {
	rows, classes := values.Dims()
	probabilities := make([][]float64, rows)
	for i := range probabilities {
		row := floats.ScaleTo(make([]float64, classes), sharpness, values.RawRowView(i))
		total := floats.LogSumExp(row)
		for class, logit := range row {
			row[class] = math.Exp(logit - total)
		}
		probabilities[i] = row
	}
	return probabilities
}

// sharpen returns the sharpness with the lowest log loss, in steps of a tenth, and that loss.
func sharpen(values *mat.Dense, classes []int) (best, lowest float64) {
	lowest = math.Inf(1)
	for sharpness := 0.1; sharpness < 10; sharpness *= 1.1 {
		loss := 0.0
		for i, probabilities := range softmax(values, sharpness) {
			loss -= math.Log(probabilities[classes[i]]) / float64(len(classes))
		}
		if loss < lowest {
			best, lowest = sharpness, loss
		}
	}
	return best, lowest
}
