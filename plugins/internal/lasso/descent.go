package lasso

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// maxSweeps ends a descent that nearly collinear columns would draw out, long after its fit has stopped changing.
const maxSweeps = 5000

// quadratic is a quadratic loss, seen from the current coefficients.
type quadratic struct {
	hessian                *mat.Dense
	coefficients, gradient []float64
}

// descend minimises the loss plus the sum of penalties[j] |coefficient j|, one coordinate at a time,
// until no coordinate's violation exceeds its tolerance.
func (q quadratic) descend(penalties, tolerances []float64) {
	for range maxSweeps {
		moved := false
		for j, coefficient := range q.coefficients {
			if violation(coefficient, q.gradient[j], penalties[j]) <= tolerances[j] {
				continue
			}
			row := q.hessian.RawRowView(j)
			if row[j] <= 0 {
				continue
			}
			pull := row[j]*coefficient - q.gradient[j]
			q.coefficients[j] = math.Copysign(max(math.Abs(pull)-penalties[j], 0), pull) / row[j]
			floats.AddScaled(q.gradient, q.coefficients[j]-coefficient, row)
			moved = true
		}
		if !moved {
			return
		}
	}
}

// violation is how far one coordinate is from the optimality (KKT) conditions.
func violation(coefficient, slope, penalty float64) float64 {
	if coefficient == 0 {
		return max(math.Abs(slope)-penalty, 0)
	}
	return math.Abs(slope + math.Copysign(penalty, coefficient))
}
