package figure

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tidings/core/health"
	"tidings/core/market"
)

// HealthSheet lays out the coverage of the data and its faults. There may be no prices, or no corpora.
func HealthSheet(m market.Market, prices *health.Prices, corpora []health.Corpus, synthetic bool) Sheet {
	sheet := Sheet{Title: "Coverage and checks", Synthetic: synthetic}
	if prices != nil {
		addPriceHealth(&sheet, m, prices)
	}
	if len(corpora) > 0 {
		addTextCoverage(&sheet, corpora, prices != nil)
	}
	return sheet
}

// faultLayout says how the faults of a kind are shown, after their stock and date.
type faultLayout struct {
	title, note string
	columns     []string
	cells       func(health.Fault) []string
}

func layoutOfFaults(kind health.Kind, m market.Market) faultLayout {
	price := func(v float64) string {
		if v == 0 {
			return Missing
		}
		return Decimal(&v, 2)
	}
	days := func(f health.Fault) []string { return []string{strconv.Itoa(f.Days)} }
	twoPrices := func(f health.Fault) []string { return []string{price(f.Against), price(f.Value)} }
	return map[health.Kind]faultLayout{
		health.MissingDays: {"Days without any price",
			fmt.Sprintf("Days that the imported calendar has open, or more than %d weekdays in a row. Import the missing prices.", health.LongestHoliday(m)),
			[]string{"Days"}, days},
		health.ThinDays: {"Days with few prices", "Fewer than half of the usual stocks have a price. A file may be missing or cut short.",
			[]string{"Days", "Stocks", "Usual"}, func(f health.Fault) []string { return append(days(f), Decimal(&f.Value, 0), Decimal(&f.Against, 0)) }},
		health.Weekend: {"Prices on a weekend", "Day and month may be swapped. These count as trading days unless a calendar is imported.",
			[]string{"Stocks"}, func(f health.Fault) []string { return []string{Decimal(&f.Value, 0)} }},
		health.Split: {"Likely unadjusted splits", "A lasting jump by about the ratio of a split or bonus issue. Import adj_close, adj_factor or preclose to give its true return.",
			[]string{"Close before", "Close", "Ratio"}, func(f health.Fault) []string { return append(twoPrices(f), Decimal(new(f.Against/f.Value), 2)) }},
		health.Jump: {"Jumps beyond the price limit",
			fmt.Sprintf("Adjusted returns beyond the day's limit or, where there is none, a close %s times the last or as much below it.", Decimal(new(health.WildRatio), 1)),
			[]string{"Return", "Limit"}, func(f health.Fault) []string {
				if f.Against == 0 {
					return []string{percent(&f.Value), Missing}
				}
				return []string{percent(&f.Value), percent(&f.Against)}
			}},
		health.BadRange: {"Impossible highs and lows", "The high is below the low, or the open or close lies outside them. Only some of the columns may be adjusted.",
			[]string{"Day's low", "Day's high"}, twoPrices},
		health.Stale: {"Stale prices",
			fmt.Sprintf("One close for %d traded days, or one close and volume for %d. A suspension may have been filled in; give it a volume of 0.", health.StaleDays, health.RepeatedDays),
			[]string{"Days", "Close"}, func(f health.Fault) []string { return append(days(f), price(f.Value)) }},
		health.Gap: {"Gaps in a stock's prices", "Usually suspensions, and treated as such. Check the long ones.", []string{"Days"}, days},
	}[kind]
}

func numericColumns(names ...string) (columns []Column) {
	for _, name := range names {
		columns = append(columns, Column{Name: name, Numeric: true})
	}
	return columns
}

func addPriceHealth(sheet *Sheet, m market.Market, p *health.Prices) {
	sheet.Subtitle = fmt.Sprintf("%d stocks · %d trading days from %s to %s", p.Stocks, len(p.Dates), p.Dates[0], p.Dates[len(p.Dates)-1])
	counts := make([]float64, len(p.Priced))
	for t, count := range p.Priced {
		counts[t] = float64(count)
	}
	sheet.Charts = append(sheet.Charts, Chart{
		ID: "priced-stocks", Title: "Stocks with a price", Kind: Lines, YLabel: "Stocks", Unit: Count, X: dateLabels(p.Dates),
		Series: []Series{{Name: "Stocks", Color: FactorColor(0), Y: points(counts)}},
	})
	checks := Table{Title: "Checks of the prices", Columns: append([]Column{{Name: "Check"}}, numericColumns("Found", "Stocks")...)}
	var details []Table
	for _, finding := range p.Findings {
		layout, stocks := layoutOfFaults(finding.Kind, m), Missing
		if finding.Stocks > 0 {
			stocks = strconv.Itoa(finding.Stocks)
		}
		if checks.Rows = append(checks.Rows, []string{layout.title, strconv.Itoa(finding.Count), stocks}); len(finding.Faults) > 0 {
			details = append(details, faultTable(finding, layout))
		}
	}
	sheet.Summary = slices.Insert(details, 0, checks)
	if p.OffCalendar > 0 {
		sheet.Warnings = append(sheet.Warnings, fmt.Sprintf("The prices of %d dates are unused, since the calendar has those dates closed.", p.OffCalendar))
	}
	if p.Unadjusted {
		sheet.Conventions = append(sheet.Conventions, "The prices have no adj_close, adj_factor or preclose, so their closes are taken as adjusted already.")
	}
	sheet.Conventions = append(sheet.Conventions, "A check only points at a price and changes none. A jump counts as a return unless its import dropped it.",
		"Without an imported calendar, a short gap in all the prices cannot be told from a holiday.")
}

func faultTable(finding health.Finding, layout faultLayout) Table {
	t := Table{Title: layout.title, Note: layout.note, Columns: append([]Column{{Name: "Date"}}, numericColumns(layout.columns...)...)}
	if finding.Stocks > 0 {
		t.Columns, t.Verbatim = slices.Insert(t.Columns, 0, Column{Name: "Stock"}), []int{0}
	}
	if len(finding.Faults) < finding.Count {
		t.Note += fmt.Sprintf(" These are the worst %d of %d.", len(finding.Faults), finding.Count)
	}
	for _, fault := range finding.Faults {
		row := append([]string{fault.Date.String()}, layout.cells(fault)...)
		if fault.Ticker != "" {
			row, t.Links = slices.Insert(row, 0, fault.Ticker), append(t.Links, Link{Date: fault.Date.String(), Ticker: fault.Ticker})
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func addTextCoverage(sheet *Sheet, corpora []health.Corpus, hasPrices bool) {
	t := Table{Title: "Texts by corpus", Verbatim: []int{0}, Columns: append([]Column{{Name: "Corpus"}},
		numericColumns("Texts", "First month", "Last month", "Empty months", "Undated", "Without a ticker", "Stocks", "Stocks without prices")...)}
	starts := map[market.Date]bool{}
	for _, c := range corpora {
		first, last, empty := Missing, Missing, 0
		for i, month := range c.Months {
			if starts[month.Start], last = true, month.Start.Time().Format("2006-01"); i == 0 {
				first = last
			}
			if month.Texts == 0 {
				empty++
			}
		}
		t.Rows = append(t.Rows, []string{c.Name, strconv.Itoa(c.Texts), first, last, strconv.Itoa(empty),
			strconv.Itoa(c.Undated), strconv.Itoa(c.NoTicker), strconv.Itoa(c.Stocks), strconv.Itoa(len(c.Unpriced))})
		if hasPrices && len(c.Unpriced) > 0 {
			sheet.Warnings = append(sheet.Warnings, fmt.Sprintf("%d of the %d stocks in %s have no prices, so their texts enter no test: for example %s.",
				len(c.Unpriced), c.Stocks, c.Name, strings.Join(c.Unpriced[:min(len(c.Unpriced), 3)], ", ")))
		}
	}
	sheet.Summary = append(sheet.Summary, t)
	if len(starts) == 0 {
		return
	}
	months := slices.Sorted(maps.Keys(starts))
	chart := func(id, title, label string, count func(health.Month) int) Chart {
		chart := Chart{ID: id, Title: title, Kind: Bars, YLabel: label, Unit: Count}
		for _, month := range months {
			chart.X = append(chart.X, month.Time().Format("2006-01"))
		}
		if len(months) > mostMonthBars {
			chart.Kind, chart.X = Lines, dateLabels(months)
		}
		for i, c := range corpora {
			line := Series{Name: c.Name, Verbatim: true, Color: FactorColor(i), Y: make([]*float64, len(months))}
			for _, month := range c.Months {
				line.Y[market.Find(months, month.Start)] = new(float64(count(month)))
			}
			if len(c.Months) > 0 {
				line.Dots = chart.Kind == Lines && len(c.Months) == 1
				chart.Series = append(chart.Series, line)
			}
		}
		return chart
	}
	sheet.Charts = append(sheet.Charts,
		chart("texts-by-month", "Texts in each month", "Texts", func(m health.Month) int { return m.Texts }),
		chart("stocks-by-month", "Stocks with text in each month", "Stocks", func(m health.Month) int { return m.Stocks }))
	sheet.Conventions = append(sheet.Conventions, "A text counts in the month when it became available, and once however many stocks it is about.")
}

// mostMonthBars is the most months that are drawn as bars, not lines.
const mostMonthBars = 12
