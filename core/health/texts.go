package health

import (
	"maps"
	"slices"
	"time"

	"tidings/core/market"
)

// Corpus is the coverage of one corpus.
type Corpus struct {
	Name     string `json:"name"`
	Texts    int    `json:"texts"`
	Undated  int    `json:"undated"`
	NoTicker int    `json:"no_ticker"`
	Stocks   int    `json:"stocks"`
	// Unpriced lists the stocks that have text and no price.
	Unpriced []string `json:"unpriced"`
	// Months runs from the first month with a text to the last.
	Months []Month `json:"months"`
}

// Month counts the texts that became available in a month, and the stocks that they are about.
type Month struct {
	Start  market.Date `json:"start"`
	Texts  int         `json:"texts"`
	Stocks int         `json:"stocks"`
}

// Census counts the mentions of one corpus.
type Census struct {
	zone   *time.Location
	corpus Corpus
	stocks map[string]int // numbers them
	months map[int]*monthCensus
}

type monthCensus struct {
	Month
	has []bool // by stock
}

// NewCensus starts a count, with months on a market's clock.
func NewCensus(name string, m market.Market) *Census {
	return &Census{m.Zone(), Corpus{Name: name, Unpriced: []string{}, Months: []Month{}}, map[string]int{}, map[int]*monthCensus{}}
}

// Add counts a mention. A text about several stocks is counted only with its first.
func (c *Census) Add(available time.Time, ticker string, first bool) {
	texts := 0
	if first {
		texts = 1
	}
	stock, known := c.stocks[ticker]
	if c.corpus.Texts += texts; ticker == "" {
		c.corpus.NoTicker++
	} else if !known {
		stock = len(c.stocks)
		c.stocks[ticker] = stock
	}
	if available.IsZero() {
		c.corpus.Undated += texts
		return
	}
	year, month, _ := available.In(c.zone).Date()
	m := c.month(12*year + int(month) - 1)
	if m.Texts += texts; ticker == "" {
		return
	}
	if m.has = append(m.has, make([]bool, len(c.stocks)-len(m.has))...); !m.has[stock] {
		m.has[stock], m.Stocks = true, m.Stocks+1
	}
}

func (c *Census) month(number int) *monthCensus {
	if c.months[number] == nil {
		c.months[number] = &monthCensus{Month: Month{Start: market.NewDate(number/12, time.Month(number%12+1), 1)}}
	}
	return c.months[number]
}

// Result is given the sorted tickers that have prices.
func (c *Census) Result(priced []string) Corpus {
	corpus := c.corpus
	corpus.Stocks = len(c.stocks)
	for _, ticker := range slices.Sorted(maps.Keys(c.stocks)) {
		if market.Find(priced, ticker) < 0 {
			corpus.Unpriced = append(corpus.Unpriced, ticker)
		}
	}
	if numbers := slices.Sorted(maps.Keys(c.months)); len(numbers) > 0 {
		for number := numbers[0]; number <= numbers[len(numbers)-1]; number++ {
			corpus.Months = append(corpus.Months, c.month(number).Month)
		}
	}
	return corpus
}
