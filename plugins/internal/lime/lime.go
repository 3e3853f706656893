// Package lime explains any scorer of text by LIME (Ribeiro, Singh and Guestrin, 2016): it deletes
// units of the text at random, and fits a linear model to the scores of what is left.
// The draws, kernel and penalty are those of the lime library's text explainer.
package lime

import (
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
)

const (
	kernelWidth = 0.25 // in cosine distance
	penalty     = 1.0
)

// Draw returns which of the units each of count variants keeps. The first keeps all;
// each other deletes from one unit to all of them, any number being as likely.
func Draw(units, count int, seed uint64) [][]bool {
	random, variants := rand.New(rand.NewPCG(seed, 0)), make([][]bool, count)
	for i := range variants {
		kept := units
		if i > 0 {
			kept = random.IntN(units)
		}
		variants[i] = make([]bool, units)
		for _, unit := range random.Perm(units)[:kept] {
			variants[i][unit] = true
		}
	}
	return variants
}

// Surrogate is a linear model of a scorer near one text.
type Surrogate struct {
	Intercept float64
	Weights   []float64 // of keeping each unit
	Fit       float64   // the weighted R², or 1 if the score never moved
}

// Regress fits the scores of variants by ridge regression, in which those nearer the whole text weigh more.
func Regress(variants [][]bool, scores []float64) (Surrogate, error) {
	units := len(variants[0])
	// Column 0 is the intercept. Each row is scaled by the root of its weight.
	x, y := mat.NewDense(len(variants), 1+units, nil), mat.NewVecDense(len(variants), nil)
	for i, variant := range variants {
		row, kept := x.RawRowView(i), 0.0
		row[0] = 1
		for unit, keeps := range variant {
			if keeps {
				row[1+unit], kept = 1, kept+1
			}
		}
		distance := 1 - math.Sqrt(kept/float64(units))
		root := math.Exp(-distance * distance / (4 * kernelWidth * kernelWidth))
		for j := range row {
			row[j] *= root
		}
		y.SetVec(i, root*(scores[i]-scores[0])) // so that a constant score gives exact zeros
	}
	var gram mat.SymDense
	gram.SymOuterK(1, x.T())
	for j := 1; j <= units; j++ {
		gram.SetSym(j, j, gram.At(j, j)+penalty)
	}
	var moments, solution, residuals mat.VecDense
	var factors mat.Cholesky
	if moments.MulVec(x.T(), y); !factors.Factorize(&gram) || factors.SolveVecTo(&solution, &moments) != nil {
		return Surrogate{}, errors.New("LIME's regression has no solution; raise its samples")
	}
	residuals.MulVec(x, &solution)
	residuals.SubVec(y, &residuals)
	s := Surrogate{Intercept: scores[0] + solution.AtVec(0), Weights: solution.RawVector().Data[1:], Fit: 1}
	if total := mat.Dot(y, y) - moments.AtVec(0)*moments.AtVec(0)/gram.At(0, 0); total > 0 {
		s.Fit = 1 - mat.Dot(&residuals, &residuals)/total
	}
	return s, nil
}
