package study

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"tidings/plugins/sdk"
)

// Matrix is a block of an explanation's numbers, such as a head's attention.
type Matrix struct {
	Name    string      `json:"name"`
	Rows    Axis        `json:"rows"`
	Columns Axis        `json:"columns"`
	Values  [][]float64 `json:"values" doc:"By row"`
}

// Axis labels the rows or the columns of a Matrix.
type Axis struct {
	Name   string   `json:"name"`
	Labels []string `json:"labels"`
}

// matricesOf keeps the arrays of two axes.
func matricesOf(arrays []sdk.Array) []Matrix {
	matrices := []Matrix{}
	for _, a := range arrays {
		if len(a.Axes) == 2 && len(a.Values) > 0 {
			matrices = append(matrices, Matrix{a.Name, Axis(a.Axes[0]), Axis(a.Axes[1]), slices.Collect(slices.Chunk(a.Values, len(a.Axes[1].Labels)))})
		}
	}
	return matrices
}

func checkArrays(arrays []sdk.Array) error {
	for _, a := range arrays {
		cells := 1
		for _, axis := range a.Axes {
			cells *= len(axis.Labels)
		}
		if cells != len(a.Values) || !finite(floats.Sum(a.Values)) {
			return fmt.Errorf("did not give %q a finite value for each of its %d cells", a.Name, cells)
		}
	}
	return nil
}
