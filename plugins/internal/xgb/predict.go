package xgb

// #include "api.h"
import "C"

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"
)

// Model is a booster in XGBoost's own JSON format. It predicts on the CPU.
type Model []byte

// XGBoost's numbers for what to predict.
const (
	margins       = 1
	contributions = 2
)

// Margins returns each row's sum of leaves: the prediction, or for a classifier its log odds.
func (m Model) Margins(x Matrix) ([]float32, error) { return m.predict(x, margins) }

// Contributions returns for each row the Shapley value of every column and then the bias, which add up to its margin.
func (m Model) Contributions(x Matrix) ([][]float32, error) {
	values, err := m.predict(x, contributions)
	return slices.Collect(slices.Chunk(values, x.Width+1)), err
}

func (m Model) predict(x Matrix, kind int) (predictions []float32, err error) {
	if len(m) == 0 {
		return nil, errors.New("XGBoost: the model is empty")
	}
	err = run(func(s *session) {
		booster, matrix := s.booster(nil), s.matrix(x, nil)
		s.call(func() C.int {
			return C.XGBoosterLoadModelFromBuffer(booster, unsafe.Pointer(&m[0]), C.uint64_t(len(m)))
		})
		options := s.text(fmt.Sprintf(`{"type":%d,"training":false,"iteration_begin":0,"iteration_end":0,"strict_shape":true}`, kind))
		var shape *C.uint64_t
		var dimensions C.uint64_t
		var values *C.float
		if !s.call(func() C.int {
			return C.XGBoosterPredictFromDMatrix(booster, matrix, options, &shape, &dimensions, &values)
		}) {
			return
		}
		count := 1
		for _, size := range unsafe.Slice(shape, dimensions) {
			count *= int(size)
		}
		predictions = slices.Clone(unsafe.Slice((*float32)(values), count))
	})
	return predictions, err
}
