package backtest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tidings/core/market"
)

func TestTopKReplacesOnlyTheWorstAndLeavesSurvivorsAlone(t *testing.T) {
	// Both holdings fall out of the top two on the second day, but only the worse is sold.
	w := closes(4, []float64{10, 10, 10, 10, 20, 5, 10, 10, 20, 5, 30, 10}, []float64{4, 3, 2, 1, 2, 1, 4, 3})
	assert.Equal(t, []string{both(a, b), both(a, c), both(a, c)}, w.ledger(t, free(topK(2, 1))).held())
	assert.InDeltaSlice(t, []float64{1, 1 + 0.25, 1 + 0.75}, w.run(t, free(topK(2, 1))).Portfolios[0].Net.Value, 1e-12)
}

func TestTopKSwapsAHoldingOnlyForABetterStock(t *testing.T) {
	// B falls between the two unheld stocks, and is swapped. C then beats both, and stays.
	w := closes(4, flat(12), []float64{4, 3, 2, 1, 4, 2, 3, 1, 4, 2, 3, 1})
	assert.Equal(t, []string{both(a, b), both(a, c), both(a, c)}, w.ledger(t, free(topK(2, 1))).held())
}

func TestTopKNeverHoldsMoreThanKWhenASaleIsBlocked(t *testing.T) {
	// B is suspended on the second day. qlib would buy both C and D with the money from A.
	w := closes(4, []float64{10, 10, 10, 10, 10, nan, 10, 10}, []float64{4, 3, 2, 1, 2, 1, 4, 3})
	assert.Equal(t, []string{both(a, b), both(b, c)}, w.ledger(t, free(topK(2, 2))).held())
}

func TestTopKKeepsAHoldingAgainstAnEqualScore(t *testing.T) {
	for first := range 6 {
		values := slices.Repeat([]float64{1}, 18)
		values[first] = 2
		assert.Len(t, closes(6, flat(18), values).ledger(t, free(topK(1, 1))).trades, 1)
	}
}

func TestTiesDoNotFavourLowOrHighTickers(t *testing.T) {
	values := slices.Repeat([]float64{1}, 401)
	values[400] = 0
	low := 0
	for ticker := range strings.FieldsSeq(closes(401, flat(401), values).ledger(t, free(topK(100, 1))).held()[0]) {
		if ticker <= mainBoard(200) {
			low++
		}
	}
	assert.InDelta(t, 50, low, 15)
}

// vanishing holds A and B; then A never trades again, and C outranks B.
func vanishing() world {
	return closes(3, append(flat(3), slices.Repeat([]float64{nan, 10, 10}, 29)...), append([]float64{3, 2, 1}, slices.Repeat([]float64{nan, 1, 2}, 29)...))
}

func TestAHoldingWithoutATradeForOver20DaysNoLongerTakesTheDropSlot(t *testing.T) {
	held := vanishing().ledger(t, free(topK(2, 1))).held()
	assert.Equal(t, 22, slices.Index(held, both(a, c)), "days 1 to 21 are the 21 days without a trade")
	assert.Equal(t, both(a, c), held[29])
}

func TestADelistedHoldingNoLongerTakesTheDropSlot(t *testing.T) {
	w := vanishing()
	w.profiles = []market.Security{{Ticker: a, Listed: market.Always, Delisted: date(5)}}
	assert.Equal(t, 5, slices.Index(w.ledger(t, free(topK(2, 1))).held(), both(a, c)))
}

func TestADelayTradesTheSameScoresLater(t *testing.T) {
	o := free(topK(1, 1))
	o.Delay = 1
	report := closes(2, []float64{1, 1, 10, 10, 20, 10, 20, 30}, []float64{2, 1, 1, 2}).run(t, o)
	assert.Equal(t, []market.Date{date(1), date(2), date(3)}, report.Dates)
	assert.InDeltaSlice(t, []float64{1, 2, 6}, report.Portfolios[0].Net.Value, 1e-12)
}
