package study_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

// reportWorld gives the texts of a world abstracts that cut by 20% or 10%, keep, raise by 900% or say nothing, in turn.
func reportWorld() world {
	w := newWorld(1, "2021-01-01", "2021-05-31")
	for i := range w.texts {
		w.texts[i].Label, w.texts[i].Body = "", "订单饱满。"
		if turn := i % 5; turn < 4 {
			w.texts[i].Body += fmt.Sprintf("我们预计2021年归母净利润为%d亿元（前值10亿元）。", []int{8, 9, 10, 100}[turn])
		}
	}
	return w
}

func TestAModelLearnsRankedRevisionsAndNeverSeesTheirSentences(t *testing.T) {
	plugin := &spy{plan: sdk.Plan{Fields: []sdk.Field{sdk.Title, sdk.Body}, Target: sdk.Target{Kind: sdk.LabelOrReturn}}}
	s := spec()
	s.Target = "revision"
	record, _ := newLab(t, reportWorld()).run(plugin, s)
	assert.Equal(t, "242 read from the abstract, 60 reports without one", record.Revisions.String())

	fit := plugin.fits[0]
	for _, d := range slices.Concat(fit.Documents, plugin.scored[0].Documents) {
		require.Equal(t, []any{"订单饱满。", 0.0}, []any{d.Body, d.Revision})
	}
	assert.Equal(t, []sdk.Class{{Name: "cut", Value: -1}, {Name: "kept"}, {Name: "raised", Value: 1}}, fit.Classes)
	var targets []float64
	for _, e := range slices.Concat(fit.Train, fit.Validation) {
		targets = append(targets, e.Target)
		assert.Equal(t, e.Target > 0, e.Class == 2)
	}
	// Four equal groups have their middles a quarter apart, whatever their sizes in percent.
	assert.InDeltaSlice(t, []float64{-0.5, -0.25, 0, 0.25}, slices.Compact(slices.Sorted(slices.Values(targets))), 0.02)
	assert.InDelta(t, 60, record.Schedule[0].Test, 2, "reports without a revision are scored too")
}

func TestReportsWithoutAnyRevisionAreRefusedWithTheWaysToGiveOne(t *testing.T) {
	l := newLab(t, newWorld(1, "2021-01-01", "2021-05-31"))
	assert.ErrorContains(t, l.fail(learner(sdk.RevisionTarget, sdk.Shape{}), spec()), "broker, fiscal_year and forecast")
}

func TestEachBrokersLatestRevisionIsWeighedByItsAge(t *testing.T) {
	w := newWorld(1, "2021-03-01", "2021-03-31")
	report := func(date, broker string, revision float64) corpus.Text {
		return corpus.Text{Published: market.China.At(day(date), 9), Tickers: []string{"A"}, Title: "点评" + date, Report: corpus.Report{Broker: broker, Revision: &revision}}
	}
	w.texts = []corpus.Text{report("2021-03-01", "x", 6), report("2021-03-01", "y", -2), report("2021-03-05", "x", 10), report("2021-03-02", "x", 99)}
	w.texts[3].Received = market.China.At(day("2021-03-08"), 9) // too late to replace a newer one
	plugin := &spy{plan: sdk.Plan{Fields: []sdk.Field{sdk.Revision}, Aggregation: sdk.Aggregation{Kind: sdk.LatestPerBroker, Days: 10}}}
	_, values := newLab(t, w).run(plugin, study.Spec{Model: study.Model{Plugin: "spy"}, Texts: "news"})
	on := func(date string) float64 { return values.Align([]market.Date{day(date)}, []string{"A"}).Values[0] }
	assert.InDelta(t, 2, on("2021-03-04"), 1e-6)
	assert.InDelta(t, (10*10-6*2)/16.0, on("2021-03-05"), 1e-6)
	assert.InDelta(t, 10, on("2021-03-11"), 1e-6)
	assert.True(t, math.IsNaN(on("2021-03-15")))
}
