package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"tidings/plugins/internal/tone"
	"tidings/plugins/sdk"
)

const wordsPerFactor = 12

func (f fitted) learned() tone.Learned[model] {
	if !slices.ContainsFunc(f.path.coefficients[1:], func(c float64) bool { return c != 0 }) {
		return tone.Learned[model]{}
	}
	m := f.design.model(f.path.coefficients)
	strengths := make([]float64, len(m.Weights))
	for word, weight := range m.Weights {
		strengths[word] = weight * math.Sqrt(f.factors.x.variances[word])
	}
	return tone.Learned[model]{
		Model: &m, Strengths: strengths, Details: []sdk.Column{{Name: "weight", Values: m.Weights}},
		Note: "A word's weight is its whole effect on a score, directly and through the factors. " +
			"Its strength is that weight times its standard deviation over the training texts.",
	}
}

func (f fitted) findings(vocabulary []string, p params) []sdk.Finding {
	findings := []sdk.Finding{f.penalties()}
	if len(f.scree.values) > 0 {
		findings = append(findings, f.eigenvalues(p))
	}
	for k, loadings := range f.factors.loadings {
		note := fmt.Sprintf("It holds %.1f%% of the words' variance, and its coefficient is %.3g.",
			100*f.factors.variances[k]/f.factors.x.totalVariance(), f.path.coefficients[k+1])
		words := tone.Top(len(loadings), wordsPerFactor, func(word int) float64 { return math.Abs(loadings[word]) })
		findings = append(findings, tone.Table(fmt.Sprintf("Words of latent factor %d", k+1), sdk.ChartBars, note,
			vocabulary, words, sdk.Column{Name: "loading", Values: loadings}))
	}
	return findings
}

func (f fitted) eigenvalues(p params) sdk.Finding {
	s, k := f.scree, len(f.factors.loadings)
	finding := sdk.Finding{Title: "Eigenvalues", Chart: sdk.ChartLines, Columns: []sdk.Column{
		{Name: "eigenvalue", Values: s.values},
		{Name: "corrected", Values: s.corrected},
		{Name: "threshold", Values: slices.Repeat([]float64{s.threshold}, len(s.values))},
	}}
	for j := range s.values {
		finding.Labels = append(finding.Labels, strconv.Itoa(j+1))
	}
	if k > 0 && k <= len(s.values) {
		finding.Mark = strconv.Itoa(k)
	}
	switch {
	case p.Factors >= 0:
		finding.Note = fmt.Sprintf("k = %d was set by the factors parameter; thresholding these corrected eigenvalues would give %d.", k, s.above())
	case s.above() > p.MaxFactors:
		finding.Note = fmt.Sprintf("k = %d is the cap: more corrected eigenvalues pass the threshold than max_factors allows.", k)
	default:
		finding.Note = fmt.Sprintf("k = %d: no later one of these corrected eigenvalues of the words' correlation matrix passes the threshold.", k)
	}
	return finding
}

func (f fitted) penalties() sdk.Finding {
	finding := sdk.Finding{Title: "Validation loss by penalty", Chart: sdk.ChartLines, Columns: []sdk.Column{{Name: "loss", Values: f.path.losses}}}
	for step := range f.path.losses {
		finding.Labels = append(finding.Labels, fmt.Sprintf("%.3g", depthAt(step)))
	}
	used := func(coefficients []float64) int {
		return floats.Count(func(c float64) bool { return c != 0 }, coefficients)
	}
	k := len(f.factors.loadings)
	finding.Mark = finding.Labels[f.path.best]
	finding.Note = fmt.Sprintf("Penalties are shares of the largest that matters. The best, %.3g, keeps %d of %d factors and %d of %d screened words.",
		f.path.lambdas[f.path.best], used(f.path.coefficients[1:k+1]), k, used(f.path.coefficients[k+1:]), len(f.design.words))
	return finding
}
