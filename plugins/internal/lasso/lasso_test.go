package lasso_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"tidings/plugins/internal/lasso"
)

// dense is a Design written out.
type dense struct{ z *mat.Dense }

func product(a mat.Matrix, v []float64) []float64 {
	var result mat.VecDense
	result.MulVec(a, mat.NewVecDense(len(v), v))
	return result.RawVector().Data
}

func (d dense) Times(v []float64) []float64          { return product(d.z, v) }
func (d dense) TransposeTimes(v []float64) []float64 { return product(d.z.T(), v) }

func (d dense) Gram(weights []float64, columns []int) *mat.Dense {
	gram := mat.NewDense(len(columns), len(columns), nil)
	gram.Apply(func(a, b int, sum float64) float64 {
		for i, weight := range weights {
			sum += weight * d.z.At(i, columns[a]) * d.z.At(i, columns[b])
		}
		return sum
	}, gram)
	return gram
}

// randomProblem has an intercept, correlated columns, perhaps more of them than rows, and a repeated and an empty one.
func randomProblem(t *rapid.T) lasso.Problem {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	n, p := rapid.IntRange(10, 60).Draw(t, "rows"), rapid.IntRange(4, 25).Draw(t, "columns")
	z := mat.NewDense(n, p, nil)
	problem := lasso.Problem{Design: dense{z}, Penalties: make([]float64, p), Units: slices.Repeat([]float64{1}, p)}
	for i := range n {
		row, common := z.RawRowView(i), random.NormFloat64()
		problem.Y = append(problem.Y, float64(i%2))
		for j := range row {
			row[j], problem.Penalties[j] = common+random.NormFloat64()+problem.Y[i]*float64(j%3), 0.5+random.Float64()
		}
		row[0], row[1], row[2], problem.Penalties[0] = 1, 0, row[3], 0
	}
	problem.Penalties[2] = 2 * problem.Penalties[3]
	return problem
}

func TestEverySolutionOnAPathMeetsTheOptimalityConditions(t *testing.T) {
	for name, form := range map[string]struct {
		solver func(lasso.Problem) lasso.Solver
		mean   func(float64) float64
	}{
		"linear":   {lasso.Problem.Linear, func(z float64) float64 { return z }},
		"logistic": {lasso.Problem.Logistic, func(z float64) float64 { return 1 / (1 + math.Exp(-z)) }},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			problem := randomProblem(t)
			solver := form.solver(problem)
			largest := problem.LargestLambda(solver, 1e-9)
			for _, share := range []float64{1.001, 0.99, 0.3, 0.02, 0.1} {
				coefficients := solver.Solve(share*largest, 1e-9)
				require.Equal(t, share < 1, slices.ContainsFunc(coefficients[1:], func(c float64) bool { return c != 0 }))
				residuals := problem.Times(coefficients)
				for i, y := range problem.Y {
					residuals[i] = (y - form.mean(residuals[i])) / float64(len(residuals))
				}
				for j, pull := range problem.TransposeTimes(residuals) {
					penalty := share * largest * problem.Penalties[j]
					if coefficients[j] == 0 {
						require.LessOrEqual(t, math.Abs(pull), penalty+1e-7)
					} else {
						require.InDelta(t, math.Copysign(penalty, coefficients[j]), pull, 1e-7)
					}
				}
			}
		}))
	}
}
