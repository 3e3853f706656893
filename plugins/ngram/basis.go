package main

import (
	"math"
	"slices"
)

// basis is the coordinates in which the optimiser steps: those of centred features, scaled
// so that the objective curves about equally along each. It leaves the optimum where it
// is, and reaches it in far fewer iterations.
type basis struct {
	means   []float64 // of each n-gram's feature
	units   []float64 // the length of a step in each row of the coefficients
	classes int
}

func newBasis(d dataset, c float64) basis {
	samples := float64(len(d.samples))
	means := make([]float64, d.ngrams+1)
	d.addTransposeTimes(means, slices.Repeat([]float64{1 / samples}, len(d.samples)), 1)

	// Each feature's sum of squares, as if a sample's texts shared no n-gram.
	textWeights, squares := make([]float64, len(d.texts)), make([]float64, d.ngrams)
	for _, sample := range d.samples {
		for _, text := range sample {
			textWeights[text.column] += float64(text.value * text.value)
		}
	}
	for i, text := range d.texts {
		for _, ngram := range text {
			squares[ngram.column] += textWeights[i] * float64(ngram.value*ngram.value)
		}
	}

	b := basis{means: means[:d.ngrams], classes: d.classes}
	lossCurvature := 1 / float64(d.classes) // in a logit, where the classes are equally likely
	for _, sum := range squares {
		b.units = append(b.units, 1/math.Sqrt(lossCurvature*sum+1/c))
	}
	b.units = append(b.units, 1/math.Sqrt(lossCurvature*samples))
	return b
}

// move sets coefficients to start plus a step. The intercepts offset each n-gram's mean effect.
func (b basis) move(coefficients, start, step []float64) {
	for k := range b.classes {
		var meanEffect float64
		for j, mean := range b.means {
			i := j*b.classes + k
			change := b.units[j] * step[i]
			coefficients[i] = start[i] + change
			meanEffect += mean * change
		}
		i := len(b.means)*b.classes + k
		coefficients[i] = start[i] + b.units[len(b.means)]*step[i] - meanEffect
	}
}

// slopes turns a gradient in the coefficients into one in the step, by the chain rule through move.
func (b basis) slopes(slopes, gradient []float64) {
	for k := range b.classes {
		intercept := len(b.means)*b.classes + k
		for j, mean := range b.means {
			i := j*b.classes + k
			slopes[i] = b.units[j] * (gradient[i] - mean*gradient[intercept])
		}
		slopes[intercept] = b.units[len(b.means)] * gradient[intercept]
	}
}
