package locale_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/econ"
	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/locale"
	"tidings/core/market"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

func sampleSheet() figure.Sheet {
	return figure.Sheet{
		Title: "Layers of Universe", Names: []string{"buy"}, Sources: []string{"Coverage"},
		Summary: []figure.Table{{
			Columns: []figure.Column{{Name: "Title"}, {Name: "Universe"}, {Name: "buy"}}, Verbatim: []int{0},
			Rows: [][]string{{"Coverage", "Coverage", "sell"}},
		}},
		Charts: []figure.Chart{
			{Kind: figure.Bars, X: []string{"Coverage"}, Series: []figure.Series{{Name: "Coverage", Color: figure.RisingColor}, {Color: figure.FallingColor}}},
			{Kind: figure.Bars, X: []string{"Coverage"}, Verbatim: true, Series: []figure.Series{{Name: "Coverage", Verbatim: true, Color: "#0072b2"}}},
			{Kind: figure.Cloud, X: []string{"Coverage"}, Words: []figure.Word{{Text: "Coverage"}}, Pieces: []study.Piece{{Text: "Coverage"}}},
		},
	}
}

func TestASheetAnywhereInAValueIsTranslatedButForTheUsersOwnWords(t *testing.T) {
	sheet := sampleSheet()
	nested := map[string][]any{"Coverage": {&sheet}}
	got := locale.Adapt(locale.Reader{Language: locale.Chinese, Names: []string{"Universe"}}, nested)["Coverage"][0].(*figure.Sheet)

	want := sampleSheet()
	want.Title, want.Language = "Universe 分层回测", locale.Chinese
	want.Summary[0].Columns[0].Name, want.Summary[0].Rows[0] = "标题", []string{"Coverage", "覆盖率", "卖出"}
	want.Charts[0].X[0], want.Charts[0].Series[0].Name = "覆盖率", "覆盖率"
	for i := range want.Charts {
		want.Charts[i].Language = locale.Chinese
	}
	assert.Equal(t, want, *got)
	assert.Equal(t, sampleSheet(), sheet, "the original may be cached")
}

func TestGreenUpSwapsOnlyTheColoursOfRiseAndFall(t *testing.T) {
	sheet, want := sampleSheet(), sampleSheet()
	want.Charts[0].Series[0].Color, want.Charts[0].Series[1].Color = figure.FallingColor, figure.RisingColor
	assert.Equal(t, want, locale.Adapt(locale.Reader{Rising: locale.Green}, sheet))
	assert.Equal(t, sampleSheet(), sheet)
}

func TestProseIsTranslatedAndWhatTheWindowSendsBackIsNot(t *testing.T) {
	type result struct {
		Job    study.Job
		Plugin sdk.Description
		Label  string `locale:"text"`
		Reason string `locale:"-"`
	}
	schema := `{"properties":{"trees":{"description":%q,"enum":["training"]},"depth":{}}}`
	got := locale.Adapt(locale.Reader{Language: locale.Chinese}, result{
		study.Job{State: study.Running, Device: "training", Progress: study.Progress{Stage: "training"}, Error: "there is no job 7"},
		sdk.Description{Name: "training", Schema: json.RawMessage(fmt.Sprintf(schema, "The number of trees."))},
		"training", "training",
	})
	assert.Equal(t, result{
		study.Job{State: study.Running, Device: "training", Progress: study.Progress{Stage: "训练"}, Error: "没有任务 7"},
		sdk.Description{Name: "training", Schema: json.RawMessage(fmt.Sprintf(schema, "树的数量。"))},
		"训练", "training",
	}, got)
}

func TestMissingListsTheEnglishThatIsLeft(t *testing.T) {
	sheet := figure.Sheet{Title: "Layers of mine", Warnings: []string{"Dividends are reinvested. Nobody wrote this."}}
	require.Equal(t, []string{"Nobody wrote this."}, locale.Missing(sheet, "mine"))
	assert.Equal(t, []string{"Layers of mine", "Nobody wrote this."}, locale.Missing(sheet))
}

// comparisonOf20 lays out made-up figures of 20 factors on 2,500 dates.
func comparisonOf20() (figure.Sheet, []string) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() *float64 { return new(random.NormFloat64()) }
	options, _ := evaluate.Options{}.Completed()
	c := evaluate.Comparison{Scope: evaluate.Scope{Options: options, From: "2015-01-05", To: "2025-01-03"}, Variants: 20}
	daily := market.Series{Dates: make([]market.Date, 2500), Values: make([]float64, 2500)}
	var names []string
	var origins []figure.Origin
	for i := range 20 {
		name, summary := fmt.Sprint("factor ", i), evaluate.Summary{Mean: draw(), T: draw(), Days: 2500}
		for _, other := range names {
			difference := econ.Difference{Mean: draw(), Low: draw(), High: draw(), AdjustedLow: draw(), AdjustedHigh: draw()}
			c.Pairs = append(c.Pairs, evaluate.Pair{A: other, B: name, Verdict: other + " beats " + name, Difference: difference})
		}
		c.Factors = append(c.Factors, evaluate.Result{
			Name: name, Trade: market.NextClose, RankIC: summary, Unique: &summary, RankICs: daily, Covered: daily, Layers: make([]evaluate.Layer, 5),
		})
		run := study.Record{Name: name, Folds: 40, Samples: random.IntN(1e6), Spec: study.Spec{Texts: "news", Target: "return", Window: 30, Aggregate: "decayed-sum"}}
		names, origins = append(names, name), append(origins, figure.Origin{Name: name, Run: &run})
	}
	return figure.FactorSheet(c, origins, nil, false), append(names, "news")
}

func BenchmarkComparisonOf20Factors(b *testing.B) {
	sheet, names := comparisonOf20()
	for b.Loop() {
		locale.Adapt(locale.Reader{Language: locale.Chinese, Rising: locale.Green, Names: names}, sheet)
	}
}
