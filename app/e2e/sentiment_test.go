package e2e_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/app/service"
	"tidings/core/study"
)

// commodityRows returns a header and weekdays from 2021-01-04, on which volume leads the close by a day.
func commodityRows(days int) [][]string {
	random := rand.New(rand.NewPCG(1, 1))
	rows, price := [][]string{{"date", "close", "volume"}}, 50000.0
	for day := range days {
		push := random.NormFloat64()
		date := time.Date(2021, time.January, 4+day/5*7+day%5, 0, 0, 0, 0, time.UTC)
		rows = append(rows, []string{date.Format(time.DateOnly), fmt.Sprintf("%.0f", price), fmt.Sprintf("%.0f", 10000+1000*push)})
		price *= math.Exp(0.01*random.NormFloat64() + 0.005*push)
	}
	return rows
}

func TestNightTradingBelongsToTheNextTradingDay(t *testing.T) {
	w := newWorkspace(t)
	w.load("prices", writeCSV(t, commodityRows(10)), "--ticker", "cu.shfe")
	w.load("texts", writeFile(t, "notes.csv", `time,title,label
2021-01-07 14:59,Thursday by day,2
2021-01-07 21:05,Thursday night,-2
2021-01-08 00:30,after midnight,0
2021-01-08 21:30,Friday night,1
2021-01-09 00:45,early on Saturday,0
2021-01-12,a bare Tuesday,-1
`), "--ticker", "CU.SHF", "--label-known", "at-publication")
	w.run("vendor-label", "--texts", "notes")
	index := ask[service.Sentiment](w, "sentiment", "vendor-label")
	got := map[string]float64{}
	for _, day := range index.Days {
		if day.Sentiment != nil {
			got[day.Date.String()] = *day.Sentiment
		}
	}
	assert.Equal(t, map[string]float64{"2021-01-07": 1, "2021-01-08": -0.5, "2021-01-11": 0.5, "2021-01-13": -1}, got)
	assert.Contains(t, index.Untested, "first at 2021-01-12")
	assert.False(t, index.Synthetic)
	w.do("sentiment", "vendor-label", "-o", filepath.Join(t.TempDir(), "index.pdf"))

	w.load("factor", writeFile(t, "hindsight.csv", "date,ticker,value\n2021-01-07,CU.SHF,1\n"))
	assert.Contains(t, w.refusal("sentiment", "hindsight"), "no out-of-sample scores")
	assert.Contains(t, w.refusal("demo", "commentary", writeCSV(t, commodityRows(40)), "--ticker", "CU.SHF"), "holds your own data")
}

func TestTheFuturesStudyRunsFromCommentaryToImpulseResponses(t *testing.T) {
	w := newWorkspace(t)
	prices := writeCSV(t, commodityRows(400))
	generate := []string{"demo", "commentary", prices, "--ticker", "CU.SHF", "--lead", "0.5"}
	w.do(generate...)
	w.do(generate...)
	assert.Contains(t, w.refusal(append(generate, "--seed", "2")...), "other generated commentary")

	path := filepath.Join(t.TempDir(), "futures.html")
	result := ask[struct {
		study.Record
		Sentiment []service.Sentiment
	}](w, "run", "futures-paper", "--texts", "synthetic-commentary", "--train-months", "7", "--param", "model=scratch", "--param", "learning_rate=0", "--param", "batch_size=8", "-o", path)
	require.Len(t, result.Sentiment, 1)
	index := result.Sentiment[0]
	require.Empty(t, index.Untested)
	assert.Equal(t, "2021-08-02", index.From, "the training months have no index")
	assert.Equal(t, "sentiment leads log price, and no lead is found the other way.", index.Summary[0])
	response := index.Reliable().Across()[0]
	assert.Len(t, response.Values, 61)
	assert.Greater(t, response.Values[1], 4*response.StandardErrors[1])
	assert.True(t, result.Synthetic && index.Synthetic)
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Contains(t, string(page), "Response of "+response.Series+" to sentiment")
	assert.Contains(t, string(page), "The texts are synthetic")

	w.load("series", prices, "--name", "spot")
	against := ask[service.Sentiment](w, "sentiment", "futures-bert", "--against", "spot.close")
	assert.InEpsilon(t, index.Granger[0].F, against.Granger[0].F, 1e-9)
	w.do("lock", "2022-03-01")
	assert.Equal(t, "2022-02-28", ask[service.Sentiment](w, "sentiment", "futures-bert", "--against", "spot.close").To)
	assert.Equal(t, "2022-02-28", ask[service.Causality](w, "causality", "--columns", "spot.volume,spot.close").To)
}

func TestCausalityIsTheSameFromAnyLayoutOfTheColumns(t *testing.T) {
	w := newWorkspace(t)
	rows := commodityRows(300)
	test := func(args ...string) service.Causality {
		return ask[service.Causality](w, append([]string{"causality", "--lags", "2"}, args...)...)
	}
	dated := test(writeCSV(t, rows), "--columns", "volume,close")
	assert.Equal(t, "volume leads close, and no lead is found the other way.", dated.Summary[0])

	newestFirst, counted := slices.Clone(rows), [][]string{{"time", "close", "volume"}}
	slices.Reverse(newestFirst[1:])
	for i, row := range rows[1:] {
		counted = append(counted, []string{fmt.Sprint(i), row[1], row[2]})
	}
	assert.Equal(t, dated.Granger, test(writeCSV(t, newestFirst), "--columns", "volume,close").Granger)
	assert.Equal(t, dated.Granger, test(writeCSV(t, counted), "--columns", "volume,close", "-o", filepath.Join(t.TempDir(), "undated.pdf")).Granger)
	assert.Equal(t, 300, w.load("series", writeCSV(t, newestFirst), "--name", "cu").Rows)
	assert.Equal(t, dated.Granger[1].F, test("--columns", "cu.volume,cu.close").Granger[1].F)
}

func TestCausalityNamesWhatIsWrongWithAFile(t *testing.T) {
	w := newWorkspace(t)
	for want, spoil := range map[string]func(rows [][]string) [][]string{
		"too short": func(rows [][]string) [][]string { return rows[:20] },
		`"volume" has gaps: its value is missing in 1 of 60 periods, first at 2021-01-08`: func(rows [][]string) [][]string { rows[5][2] = ""; return rows },
		`line 6, column volume: "many" is not a number`:                                   func(rows [][]string) [][]string { rows[5][2] = "many"; return rows },
		"no such header": func(rows [][]string) [][]string { rows[0][2] = "size"; return rows },
	} {
		assert.Contains(t, w.refusal("causality", writeCSV(t, spoil(commodityRows(60))), "--columns", "volume,close"), want)
	}
	assert.Contains(t, w.refusal("causality", writeFile(t, "flat.csv", "a,b\n"+strings.Repeat("1,2\n1,3\n", 30)), "--columns", "a,b"), `"a" is constant`)
	assert.Contains(t, w.refusal("causality", writeCSV(t, commodityRows(60)), "--columns", "close,close"), "collinear")
	assert.Contains(t, w.refusal("causality", writeCSV(t, commodityRows(60)), "--columns", "close"), "exactly two")
}

func TestTheCopperFileImportsAsItIs(t *testing.T) {
	w, copper := newWorkspace(t), realFile(t, "futures/shfe_copper.csv")
	assert.Equal(t, 2494, w.load("prices", copper, "--ticker", "CU.SHF").Rows)
	assert.Equal(t, 2494, w.load("series", copper, "--name", "copper").Rows)
	result := ask[service.Causality](w, "causality", "--columns", "copper.open_interest,copper.close")
	assert.Equal(t, 2494, result.Observations)
	assert.NotContains(t, strings.Join(result.Warnings, " "), "gaps", "holidays are none")
}
