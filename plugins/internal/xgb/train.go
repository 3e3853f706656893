package xgb

// #include "api.h"
import "C"

import (
	"context"
	"strconv"
	"strings"
	"unsafe"
)

// Matrix is sparse, by rows. An absent element is missing, which a tree tells from every number.
type Matrix struct {
	Width   int
	Starts  []uint64 // of each row in Columns and Values, and then their length
	Columns []uint32
	Values  []float32
}

// Set makes a matrix and its labels. XGBoost copies them, so they need not outlive the call.
type Set func() (Matrix, []float32)

// Options are the settings of a fit.
type Options struct {
	// Params are XGBoost's own, by its names.
	Params map[string]string
	Trees  int
	// Patience, unless it is 0, ends the fit after so many trees without a lower validation
	// loss, and keeps the trees up to the lowest.
	Patience int
	// Report hears of each tree.
	Report func(trees int, loss Loss)
}

// Loss is the value of the objective's metric after a tree.
type Loss struct{ Training, Validation float64 }

// Fit is a trained model with its history.
type Fit struct {
	Model  Model
	Trees  int
	Losses []Loss
	// Gains has the loss that the splits on each column removed.
	Gains []float64
}

// Train fits a model.
func Train(ctx context.Context, training, validation Set, o Options) (fit Fit, err error) {
	err = run(func(s *session) {
		x, labels := training()
		width := x.Width
		sets := []C.handle{s.matrix(x, labels), s.matrix(validation())}
		booster, names := s.booster(o.Params, sets...), []*C.char{s.text("a"), s.text("b")}
		for tree := 0; tree < o.Trees && (o.Patience == 0 || tree-fit.Trees < o.Patience); tree++ {
			var metrics *C.char
			if s.err == nil {
				s.err = ctx.Err()
			}
			s.call(func() C.int { return C.XGBoosterUpdateOneIter(booster, C.int(tree), sets[0]) })
			if !s.call(func() C.int { return C.XGBoosterEvalOneIter(booster, C.int(tree), &sets[0], &names[0], 2, &metrics) }) {
				return
			}
			loss := parseLoss(C.GoString(metrics))
			if o.Patience == 0 || tree == 0 || loss.Validation < fit.Losses[fit.Trees-1].Validation {
				fit.Trees = tree + 1
			}
			fit.Losses = append(fit.Losses, loss)
			o.Report(tree+1, loss)
		}
		best := s.adopt(func(out *C.handle) C.int { return C.XGBoosterSlice(booster, 0, C.int(fit.Trees), 1, out) })
		fit.Model, fit.Gains = s.save(best), s.gains(best, width)
	})
	return fit, err
}

// parseLoss reads a line such as "[3]\ta-rmse:0.5\tb-rmse:0.6".
func parseLoss(line string) Loss {
	var values []float64
	for _, field := range strings.Fields(line)[1:] {
		_, number, _ := strings.Cut(field, ":")
		value, _ := strconv.ParseFloat(number, 64) // XGBoost wrote it
		values = append(values, value)
	}
	return Loss{values[0], values[1]}
}

func (s *session) save(booster C.handle) Model {
	var length C.uint64_t
	var content *C.char
	if !s.call(func() C.int {
		return C.XGBoosterSaveModelToBuffer(booster, s.text(`{"format":"json"}`), &length, &content)
	}) {
		return nil
	}
	return C.GoBytes(unsafe.Pointer(content), C.int(length))
}

func (s *session) gains(booster C.handle, width int) []float64 {
	var count, dimensions C.uint64_t
	var names **C.char
	var shape *C.uint64_t
	var scores *C.float
	gains := make([]float64, width)
	s.call(func() C.int {
		return C.XGBoosterFeatureScore(booster, s.text(`{"importance_type":"total_gain","feature_map":""}`), &count, &names, &dimensions, &shape, &scores)
	})
	for i, name := range unsafe.Slice(names, count) {
		column, _ := strconv.Atoi(C.GoString(name)[1:]) // f0, f1 and so on
		gains[column] = float64(unsafe.Slice(scores, count)[i])
	}
	return gains
}
