package market_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/market"
)

// oneStock has a day for each value of its fields.
func oneStock(fields map[market.Field][]float64) *market.Prices {
	p := &market.Prices{Market: market.China, Tickers: []string{"600000.SH"}}
	for t := range fields[market.Close] {
		p.Dates = append(p.Dates, market.Date(t))
	}
	for f, values := range fields {
		p.Fields[f] = market.Panel{Dates: p.Dates, Tickers: p.Tickers, Values: values}
	}
	return p
}

func forward(t *testing.T, p *market.Prices, trade market.Trade, horizon int) []float64 {
	t.Helper()
	execution, err := p.Execute(trade)
	require.NoError(t, err)
	return execution.Forward(horizon).Values
}

func TestASplitIsNotAReturn(t *testing.T) {
	for field, values := range map[market.Field][]float64{
		market.AdjClose:  {5, 5.5, 6.05},
		market.AdjFactor: {1, 2, 2},
		market.PreClose:  {9, 5, 5.5},
	} {
		p := oneStock(map[market.Field][]float64{market.Close: {10, 5.5, 6.05}, field: values})
		assert.InDeltaSlice(t, []float64{0.1, 0.1, math.NaN()}, forward(t, p, market.SameClose, 1), 1e-12, field.String())
	}
}

func TestReturnsStartAtTheExecutionPrice(t *testing.T) {
	nan := math.NaN()
	p := oneStock(map[market.Field][]float64{market.Open: {9, 16, 24, 18}, market.Close: {10, 20, 22, 11}})
	assert.InDeltaSlice(t, []float64{1, 0.1, -0.5, nan}, forward(t, p, market.SameClose, 1), 1e-12)
	assert.InDeltaSlice(t, []float64{0.1, -0.5, nan, nan}, forward(t, p, market.NextClose, 1), 1e-12)
	assert.InDeltaSlice(t, []float64{0.5, -0.25, nan, nan}, forward(t, p, market.NextOpen, 1), 1e-12)
	assert.InDeltaSlice(t, []float64{-0.45, nan, nan, nan}, forward(t, p, market.NextClose, 2), 1e-12)
}

func TestASuspendedStockCannotBeBoughtAndIsHeldAtItsLastPrice(t *testing.T) {
	nan := math.NaN()
	want := []float64{0, nan, 0.5, nan, nan}
	absent := oneStock(map[market.Field][]float64{market.Close: {9, 10, nan, 8, 12}})
	assert.InDeltaSlice(t, want, forward(t, absent, market.NextClose, 1), 1e-12)
	noVolume := oneStock(map[market.Field][]float64{market.Close: {9, 10, 10, 8, 12}, market.Volume: {1, 1, 0, nan, 1}})
	assert.InDeltaSlice(t, want, forward(t, noVolume, market.NextClose, 1), 1e-12)
}

func TestAPriceThatComesBackGivesExactlyZero(t *testing.T) {
	p := oneStock(map[market.Field][]float64{market.Close: {30, 10.1, 10.37, 9.83, 10.1}, market.PreClose: {30, 9.97, 10.1, 10.37, 9.83}})
	assert.Zero(t, forward(t, p, market.NextClose, 3)[0])
}

func TestTheNextOpenNeedsOpens(t *testing.T) {
	_, err := oneStock(map[market.Field][]float64{market.Close: {1, 2}}).Execute(market.NextOpen)
	assert.ErrorContains(t, err, "open column")
}

func TestTheUniverseIsAsOfEachDay(t *testing.T) {
	nan := math.NaN()
	p := oneStock(map[market.Field][]float64{market.Close: {1, 1, nan, 1}, market.IsST: {0, 1, nan, 0}, market.FloatCap: {nan, math.E, nan, 1}})
	u := market.NewUniverse(p,
		[]market.Security{{Ticker: "600000.SH", AsOf: 1, Industry: "银行"}, {Ticker: "600000.SH", AsOf: 3, Industry: "保险"}}).Of("index",
		[]market.Membership{{Ticker: "600000.SH", From: 1, Until: 3}, {Ticker: "000001.SZ", From: market.Always, Until: market.Never}})
	for day, want := range []struct {
		member, st bool
		industry   int32
	}{{false, false, 0}, {true, true, 1}, {true, true, 1}, {false, false, 2}} {
		assert.Equal(t, want.member, u.Member(day, 0), day)
		assert.Equal(t, want.st, u.ST(day, 0), day)
		assert.Equal(t, want.industry, u.Industries(day)[0], day)
	}
	assert.InDeltaSlice(t, []float64{nan, 1, 1, 0}, []float64{u.Size(0, 0), u.Size(1, 0), u.Size(2, 0), u.Size(3, 0)}, 1e-12)
	assert.False(t, u.Snapshot)
}

func TestAPreviousCloseThatJumpsAcrossAGapIsCountedAsDoubtful(t *testing.T) {
	nan := math.NaN()
	execution, err := oneStock(map[market.Field][]float64{
		market.Close: {10, nan, 11, 6, nan, 3}, market.PreClose: {10, nan, 10, 5.5, nan, 3},
	}).Execute(market.NextClose)
	require.NoError(t, err)
	assert.Equal(t, 1, execution.Doubtful)
}

func TestALaterTotalCapDoesNotEraseEarlierSizes(t *testing.T) {
	nan := math.NaN()
	u := market.NewUniverse(oneStock(map[market.Field][]float64{
		market.Close: {1, 1, 1, 1}, market.FloatCap: {5, 6, nan, 7}, market.TotalCap: {nan, 9, nan, nan},
	}), nil)
	assert.Equal(t, []float64{5, 9, 9, 7}, []float64{u.Cap(0, 0), u.Cap(1, 0), u.Cap(2, 0), u.Cap(3, 0)})
}
