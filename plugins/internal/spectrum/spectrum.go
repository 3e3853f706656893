package spectrum

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Pairs are eigenvalues, descending, with their unit eigenvectors.
type Pairs struct {
	Values  []float64
	Vectors [][]float64
}

// Leading returns the count largest eigenpairs, by Lanczos iteration until no residual
// |A v - value v| exceeds tolerance times the largest value. count is at most a.Size.
// An eigenvalue that is repeated exactly may be found only once, unless count is a.Size.
func Leading(ctx context.Context, a Operator, count int, tolerance float64, seed int64) (Pairs, error) {
	if count == 0 {
		return Pairs{}, nil
	}
	l, random := lanczos{Operator: a}, newRandom(seed)
	for steps := 2*count + 10; ; steps += max(steps/5, 10) {
		for len(l.basis) < min(steps, a.Size) {
			if err := ctx.Err(); err != nil {
				return Pairs{}, err
			}
			if l.next == nil {
				l.propose(draw(a.Size, random.NormFloat64))
			}
			l.step()
		}
		values, vectors, err := l.ritz()
		if err != nil {
			return Pairs{}, err
		}
		last := len(values) - 1
		residual := l.couplings[last] * floats.Norm(vectors.RawRowView(last)[len(values)-count:], math.Inf(1))
		if residual <= tolerance*values[last] || len(l.basis) == a.Size {
			return l.pairs(values, vectors, count), nil
		}
	}
}

func (l *lanczos) pairs(values []float64, vectors *mat.Dense, count int) (leading Pairs) {
	for k := len(values) - 1; k >= len(values)-count; k-- {
		vector := make([]float64, l.Size)
		for i, v := range l.basis {
			floats.AddScaled(vector, vectors.At(i, k), v)
		}
		if floats.Max(vector) < -floats.Min(vector) { // fixes the sign: the largest element is positive
			floats.Scale(-1, vector)
		}
		leading.Values, leading.Vectors = append(leading.Values, max(values[k], 0)), append(leading.Vectors, vector)
	}
	return leading
}

// Density stands for many eigenvalues: the sum of a smooth f over them is about that of Weights[i] f(Nodes[i]).
type Density struct {
	Nodes, Weights []float64
}

// Remainder estimates the eigenvalues other than the known ones, by stochastic Lanczos quadrature.
func Remainder(ctx context.Context, a Operator, known Pairs, seed int64) (Density, error) {
	const steps = 12
	var density Density
	remaining, random := a.Size-len(known.Values), newRandom(seed)
	if remaining == 0 {
		return density, nil
	}
	probes := min(max(20_000/remaining, 4), 16) // the error falls with the root of probes times eigenvalues
	for range probes {
		l := lanczos{Operator: a, avoid: known.Vectors}
		l.propose(draw(a.Size, random.NormFloat64))
		for len(l.basis) < min(steps, remaining) && l.next != nil {
			l.step()
		}
		nodes, vectors, err := l.ritz()
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return Density{}, err
		}
		density.Nodes = append(density.Nodes, nodes...)
		for _, first := range vectors.RawRowView(0) {
			density.Weights = append(density.Weights, first*first*float64(remaining)/float64(probes))
		}
	}
	return density, nil
}
