package backtest_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"tidings/core/backtest"
	"tidings/core/factor"
	"tidings/core/market"
)

var nan = math.NaN()

// The first tickers of a world; they are on the main board.
const a, b, c = "600001.SH", "600002.SH", "600003.SH"

type fields = map[market.Field][]float64

// world is a small market and a factor, given day by day. By default it trades at the same close, from 2021-01-04.
type world struct {
	stocks   int
	fields   fields
	values   []float64
	market   market.Market
	trade    market.Trade
	dates    []market.Date
	tickers  []string
	profiles []market.Security
	periodic []bool
}

func closes(stocks int, closes, values []float64) world {
	return world{stocks: stocks, fields: fields{market.Close: closes}, values: values}
}

func (w world) build(t require.TestingT) (*backtest.Exchange, backtest.Signal) {
	prices := &market.Prices{Market: cmp.Or(w.market, market.China), Dates: w.dates, Tickers: w.tickers}
	for i := len(prices.Tickers); i < w.stocks; i++ {
		prices.Tickers = append(prices.Tickers, mainBoard(i+1))
	}
	for day := len(prices.Dates); day < len(w.fields[market.Close])/len(prices.Tickers); day++ {
		prices.Dates = append(prices.Dates, date(day))
	}
	for f, values := range w.fields {
		prices.Fields[f] = market.Panel{Dates: prices.Dates, Tickers: prices.Tickers, Values: slices.Clone(values)}
	}
	trade := cmp.Or(w.trade, market.SameClose)
	execution, err := prices.Execute(trade)
	require.NoError(t, err)
	rules, err := market.ReadRules("")
	require.NoError(t, err)
	values := market.NewPanel(prices.Dates, prices.Tickers)
	copy(values.Values, w.values)
	x := backtest.NewExchange(prices, execution, trade, market.NewUniverse(prices, w.profiles), w.profiles, rules)
	return x, backtest.Signal{Ranking: factor.Rank(values), To: len(w.values) / len(prices.Tickers), Dates: w.periodic}
}

func mainBoard(number int) string { return fmt.Sprintf("%d.SH", 600000+number) }

func date(day int) market.Date { return market.NewDate(2021, 1, 4+day) }

func (w world) layers(t require.TestingT, o backtest.Options) backtest.Layered {
	x, s := w.build(t)
	result, err := backtest.Layers(x, s, o)
	require.NoError(t, err)
	return result
}

func (w world) run(t require.TestingT, o backtest.Options) backtest.Report {
	x, s := w.build(t)
	report, err := backtest.Run(x, s, o, market.Series{})
	require.NoError(t, err)
	return report
}

// entries is a whole ledger.
type entries struct {
	trades   []backtest.Trade
	blocked  []backtest.Blocked
	holdings []backtest.Holding
}

func (w world) ledger(t require.TestingT, o backtest.Options) entries {
	e, err := w.tryLedger(t, o)
	require.NoError(t, err)
	return e
}

func (w world) tryLedger(t require.TestingT, o backtest.Options) (e entries, err error) {
	x, s := w.build(t)
	err = backtest.Ledger(x, s, o, backtest.LedgerVisitor{Trade: collect(&e.trades), Blocked: collect(&e.blocked), Holding: collect(&e.holdings)})
	return e, err
}

func collect[T any](list *[]T) func(T) error {
	return func(entry T) error {
		*list = append(*list, entry)
		return nil
	}
}

// held returns the first portfolio's tickers on each day, joined by spaces.
func (e entries) held() (days []string) {
	for i, h := range e.holdings {
		switch {
		case h.Portfolio != e.holdings[0].Portfolio:
		case i == 0 || h.Date != e.holdings[i-1].Date:
			days = append(days, h.Ticker)
		default:
			days[len(days)-1] += " " + h.Ticker
		}
	}
	return days
}

func both(tickers ...string) string { return strings.Join(tickers, " ") }

// free returns options without costs or price limits.
func free(o backtest.Options) backtest.Options {
	o.Cost, o.NoLimits = new(0.0), true
	return o
}

func topK(k, drop int) backtest.Options {
	return backtest.Options{Strategy: backtest.StrategyTopK, K: k, Drop: drop}
}

func longShort(k int) backtest.Options {
	return backtest.Options{Strategy: backtest.StrategyLongShort, K: k}
}

func halves(hold int) backtest.Options { return backtest.Options{Layers: 2, Hold: hold} }

func flat(cells int) []float64 { return slices.Repeat([]float64{10}, cells) }
