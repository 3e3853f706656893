package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"tidings/core/evaluate"
	"tidings/core/market"
	"tidings/core/study"
)

// Stock is one stock around a date.
type Stock struct {
	Ticker string `json:"ticker"`
	market.Nearby
	Until     string              `json:"until,omitempty" doc:"A later day of interest"`
	Dates     []market.Date       `json:"dates"`
	Closes    []*float64          `json:"closes" doc:"Adjusted, and equal to the quoted close on the date; null where it did not trade"`
	Standings []evaluate.Standing `json:"standings"`
	Runs      []string            `json:"runs" doc:"The factors that have scores"`
	Factor    string              `json:"factor,omitempty" doc:"The run by whose parts the texts are ordered"`
	Texts     []StockText         `json:"texts" doc:"The largest part first, and then the newest"`
	Warnings  []string            `json:"warnings"`
}

// StockText is a text in a stock's list.
type StockText struct {
	study.Headline
	Counts market.Date `json:"counts" doc:"The first trading day that closes after it"`
	Scores []TextScore `json:"scores" doc:"One for each run"`
}

// IsBehind reports whether any run's value on the date draws on the text.
func (t StockText) IsBehind() bool {
	return slices.ContainsFunc(t.Scores, func(s TextScore) bool { return s.Behind })
}

// TextScore is what one run stored for a text.
type TextScore struct {
	Score  *float64 `json:"score" doc:"Out of sample; that of its sample, for a model that reads several texts at once"`
	Behind bool     `json:"behind" doc:"The run's value on the date draws on the score"`
	Part   *float64 `json:"part" doc:"Of the stored value. A sample of several texts has its part at the latest"`
}

// Size orders texts by what they mean to a value.
func (s TextScore) Size() float64 {
	if !s.Behind {
		return -1
	}
	return math.Abs(*cmp.Or(s.Part, new(0.0)))
}

const longestTitle = 60 // characters

// StockSheet shows a stock's price with its texts, and each factor's rank of it.
func StockSheet(s Stock, colors Palette, l Listing) Sheet {
	sheet := Sheet{
		Title: fmt.Sprintf("%s on %s", s.Ticker, s.Date), Subtitle: l.Names[s.Ticker], Synthetic: l.Synthetic, Warnings: s.Warnings,
		Charts:      []Chart{s.priceChart()},
		Conventions: []string{"Times are the market's. A text counts from the first close after it."},
	}
	behind := slices.DeleteFunc(slices.Clone(s.Texts), func(t StockText) bool { return !t.IsBehind() })
	others := s.textsTable("Other texts", s.nearest(slices.DeleteFunc(slices.Clone(s.Texts), StockText.IsBehind), l.Rows), 0, false)
	if shown := len(others.Rows); shown < len(s.Texts)-len(behind) {
		others.Note = fmt.Sprintf("The %d of %d that are nearest to the date.", shown, len(s.Texts)-len(behind))
	}
	if len(s.Runs) == 0 {
		others.Title = "Texts of the period"
	} else {
		sheet.Summary = []Table{s.textsTable("Texts behind the value", behind, l.Rows, true)}
		sheet.Conventions = append(sheet.Conventions, "Scores are those that the runs stored, out of sample. A dash is no score: the model had no opinion, or never scored the text.")
	}
	if len(s.Standings) > 0 {
		sheet.Summary, sheet.Charts = append(sheet.Summary, s.standingsTable()), append(sheet.Charts, s.rankChart(colors))
	}
	sheet.Summary = append(sheet.Summary, others)
	return sheet
}

// nearest keeps so many texts, those that count nearest to the date or to the later day, in their order.
func (s Stock) nearest(texts []StockText, most int) []StockText {
	if most == 0 || len(texts) <= most {
		return texts
	}
	date, _ := market.ParseDate(s.Date)
	until, _ := market.ParseDate(cmp.Or(s.Until, s.Date))
	distance := func(t StockText) market.Date {
		return min(max(t.Counts-date, date-t.Counts), max(t.Counts-until, until-t.Counts))
	}
	slices.SortStableFunc(texts, func(a, b StockText) int { return cmp.Compare(distance(a), distance(b)) })
	texts = texts[:most]
	slices.SortStableFunc(texts, func(a, b StockText) int { return cmp.Compare(b.Time, a.Time) })
	return texts
}

func (s Stock) textsTable(title string, texts []StockText, most int, withParts bool) Table {
	table := Table{Title: title, Columns: ledgerColumns(2, append([]string{"Title", "Time"}, s.Runs...)...), Verbatim: []int{0}, Sortable: true}
	texts = firstRows(texts, most, &table)
	for _, t := range texts {
		row := []string{shortLine(t.Title, longestTitle), t.Time}
		for _, score := range t.Scores {
			row = append(row, optional(score.Score))
		}
		table.Rows, table.Links = append(table.Rows, row), append(table.Links, Link{Date: s.Date, Ticker: s.Ticker, Document: t.Document})
	}
	if at := slices.Index(s.Runs, s.Factor); withParts && at >= 0 {
		addColumn(&table, Column{Name: "Part of " + s.Factor, Numeric: true}, func(i int) string { return optional(texts[i].Scores[at].Part) })
		if table.Note != "" {
			table.Note += " "
		}
		table.Note += fmt.Sprintf("Each run's score. The parts add up to the stored value of %s; texts that share one score have its part at the latest of them.", s.Factor)
	}
	addColumn(&table, Column{Name: "No.", Numeric: true}, func(i int) string { return fmt.Sprint(texts[i].Document) })
	return table
}

func (s Stock) standingsTable() Table {
	table := Table{Title: "Factors on the date", Columns: ledgerColumns(2, "Factor", "Dated", "Stored value", "Rank"), Verbatim: []int{0}}
	for _, standing := range s.Standings {
		dated := Missing
		if standing.Dated != nil {
			dated = standing.Dated.String()
		}
		table.Rows = append(table.Rows, []string{standing.Factor, dated, optional(standing.Value), percent(standing.Rank)})
	}
	return table
}

func (s Stock) priceChart() Chart {
	chart := Chart{
		ID: "stock-price", Title: fmt.Sprintf("Price and texts of %s", s.Ticker), Kind: Lines, YLabel: "Adjusted close", Unit: Number, X: dateLabels(s.Dates),
		Note:   "Adjusted for dividends and splits, to the quoted close on the date. A dot is a day on which texts first count.",
		Series: []Series{{Name: "Adjusted close", Color: benchmarkColor, Y: s.Closes}},
	}
	first := slices.IndexFunc(s.Closes, func(price *float64) bool { return price != nil })
	if first < 0 {
		chart.Empty = "The stock did not trade on these days."
		return chart
	}
	standing := slices.Clone(s.Closes) // a suspended stock's texts lie at its last price
	for i := range standing {
		standing[i] = cmp.Or(standing[i], standing[max(i-1, 0)], s.Closes[first])
	}
	dots := func(name, color string, days ...string) {
		y := make([]*float64, len(s.Dates))
		for _, day := range days {
			if at := market.Find(chart.X, day); at >= 0 {
				y[at] = standing[at]
			}
		}
		if cmp.Or(y...) != nil {
			chart.Series = append(chart.Series, Series{Name: name, Color: color, Dots: true, Y: y})
		}
	}
	days := map[bool][]string{}
	for _, t := range s.Texts {
		days[t.IsBehind()] = append(days[t.IsBehind()], t.Counts.String())
	}
	dots("Other texts", faintColor, days[false]...)
	dots("Texts behind the value", FactorColor(0), days[true]...)
	dots("The date", FactorColor(1), s.Date)
	dots("The day of the return", FactorColor(6), s.Until)
	return chart
}

func (s Stock) rankChart(colors Palette) Chart {
	chart := Chart{
		ID: "stock-ranks", Title: fmt.Sprintf("Ranks of %s", s.Ticker), Kind: Lines, YLabel: "Rank", Unit: Percent, X: dateLabels(s.Dates),
		Note:  "From 0% for the lowest to 100% for the highest, after treatment, among the stocks that each factor covers in the universe.",
		Empty: "No factor ranks the stock on these days: it has no value, or is outside the universe.",
	}
	for _, standing := range s.Standings {
		ranked, joined := 0, 0
		for t, rank := range standing.Ranks {
			if rank != nil {
				if ranked, chart.Empty = ranked+1, ""; t > 0 && standing.Ranks[t-1] != nil {
					joined++
				}
			}
		}
		// Mostly lone values would make no line.
		chart.Series = append(chart.Series, Series{Name: standing.Factor, Color: colors[standing.Factor], Dots: 2*joined < ranked, Y: standing.Ranks, Verbatim: true})
	}
	return chart
}
