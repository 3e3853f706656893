package store

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"tidings/core/market"
	"tidings/core/splice"
)

// priceWriter stores prices, and the links that keep their returns right from one export to the next.
type priceWriter struct{ barWriter }

// rowPlace finds a row among the months.
type rowPlace struct{ month, row int32 }

// splicer holds an import's rows by stock, beside the stored prices around them.
type splicer struct {
	*priceWriter
	months  []*monthRows
	places  map[int32][]rowPlace
	stored  market.Prices
	market  splice.Market
	follows map[[2]market.Date]bool
}

// Finish stores the months, and then their links.
func (w *priceWriter) Finish() error {
	s := &splicer{priceWriter: w, places: map[int32][]rowPlace{}, follows: map[[2]market.Date]bool{}}
	for _, start := range slices.Sorted(maps.Keys(w.months)) {
		s.months = append(s.months, w.months[start])
	}
	if len(s.months) == 0 {
		return nil
	}
	var review splice.Review
	if err := s.review(&review); err != nil {
		return err
	}
	if err := w.panelWriter.Finish(); err != nil {
		return err
	}
	links, notes := review.Finish()
	w.im.report.Notes = append(w.im.report.Notes, notes...)
	return w.storeLinks(links)
}

func (s *splicer) review(review *splice.Review) error {
	stored, err := openDataset(s.im.ctx, s.im.tx, s.im.securities, pricesDataset, market.Always, market.Never)
	if err != nil || len(stored.blocks) == 0 && len(s.files) == 1 && !slices.ContainsFunc(s.months, (*monthRows).lacksAdjustment) {
		return err
	}
	rules, err := market.BuiltInRules()
	if err != nil {
		return err
	}
	byID := make([][]rowPlace, s.im.securities.end())
	for m, month := range s.months {
		for r, row := range month.rows {
			byID[row.security] = append(byID[row.security], rowPlace{int32(m), int32(r)})
		}
	}
	for id, places := range byID {
		if places != nil {
			s.places[int32(id)] = places
		}
	}
	if err := s.loadAround(stored); err != nil {
		return err
	}
	dates := slices.Concat(s.stored.Dates, slices.Collect(maps.Keys(s.byDate)))
	slices.Sort(dates)
	s.market = splice.Market{Rules: rules.In(s.im.Market), Dates: slices.Compact(dates), Follows: s.isNext}
	var files, history []splice.Day
	for column, ticker := range s.stored.Tickers {
		stock, places := s.market.Stock(ticker), s.places[s.im.securities.stock(ticker)]
		var among, onto []market.Date
		files, among = s.joinFiles(stock, places, files[:0])
		history = s.history(column, history[:0])
		moved := s.im.options.Replace && len(history) > 0
		history, onto = stock.Join(history, files, s.im.options.Replace)
		s.markRebased(places, onto)
		review.Add(stock, ticker, history, !moved && len(among)+len(onto) > 0)
	}
	return s.im.ctx.Err()
}

func (m *monthRows) lacksAdjustment() bool {
	return m.columns[market.PreClose] == nil && m.columns[market.AdjClose] == nil && m.columns[market.AdjFactor] == nil
}

// loadAround reads the stored prices of the import's stocks in its months, and in each stock's nearest month before and after.
func (s *splicer) loadAround(all dataset) error {
	first, last := s.months[0].rows[0].date.MonthStart(), s.months[len(s.months)-1].rows[0].date.MonthStart()
	end := s.im.securities.end()
	before, after := slices.Repeat([]market.Date{market.Always}, int(end)), slices.Repeat([]market.Date{market.Never}, int(end))
	for _, b := range all.blocks {
		month := b.month()
		for _, id := range b.securities {
			if month < first {
				before[id] = max(before[id], month)
			} else if month > last {
				after[id] = min(after[id], month)
			}
		}
	}
	wanted := map[market.Date]bool{}
	for id := range s.places {
		wanted[before[id]], wanted[after[id]] = true, true
		s.stored.Tickers = append(s.stored.Tickers, s.im.securities.tickers[id])
	}
	slices.Sort(s.stored.Tickers)
	isFar := func(month market.Date) bool { return !wanted[month] && (month < first || month > last) }
	all.blocks = slices.DeleteFunc(all.blocks, func(b block) bool { return isFar(b.month()) })
	all.dates, all.tickers = slices.DeleteFunc(all.dates, func(d market.Date) bool { return isFar(d.MonthStart()) }), s.stored.Tickers
	s.stored.Dates = all.dates
	for _, f := range splice.Fields() {
		var err error
		if s.stored.Fields[f], err = all.field(s.im.ctx, s.im.tx, f.String()); err != nil {
			return err
		}
	}
	return nil
}

func (s *splicer) history(column int, days []splice.Day) []splice.Day {
	for t, date := range s.stored.Dates {
		if !math.IsNaN(s.stored.Fields[market.Close].Get(t, column)) {
			days = appendDay(days, date, func(f market.Field) float64 { return s.stored.Fields[f].Get(t, column) })
		}
	}
	return days
}

func appendDay(days []splice.Day, date market.Date, value func(market.Field) float64) []splice.Day {
	days = append(days, splice.Day{Date: date})
	day, fields := &days[len(days)-1], splice.Fields()
	for i, place := range day.Places() {
		*place = value(fields[i])
	}
	day.Supplied = day.Link
	return days
}

func (s *splicer) row(at rowPlace) panelRow { return s.months[at.month].rows[at.row] }

func (s *splicer) value(at rowPlace, f market.Field) float64 {
	if column := s.months[at.month].columns[f]; column != nil {
		return column[at.row]
	}
	return math.NaN()
}

// joinFiles joins what each file says of a stock, the one that starts first before the others.
func (s *splicer) joinFiles(stock splice.Stock, places []rowPlace, joined []splice.Day) (_ []splice.Day, rebased []market.Date) {
	slices.SortFunc(places, func(a, b rowPlace) int {
		x, y := s.row(a), s.row(b)
		return cmp.Or(cmp.Compare(x.file, y.file), cmp.Compare(x.date, y.date))
	})
	var files [][]rowPlace
	for start, i := 0, 1; i <= len(places); i++ {
		if i == len(places) || s.row(places[i]).file != s.row(places[start]).file {
			files, start = append(files, places[start:i]), i
		}
	}
	slices.SortStableFunc(files, func(a, b []rowPlace) int { return cmp.Compare(s.row(a[0]).date, s.row(b[0]).date) })
	joined = s.export(files[0], joined)
	var export []splice.Day
	for _, file := range files[1:] {
		var dates []market.Date
		export = s.export(file, export[:0])
		joined, dates = stock.Join(joined, export, false)
		s.markRebased(file, dates)
		rebased = append(rebased, dates...)
	}
	return joined, rebased
}

// export reads one file's days of a stock, without those on which its own rows disagree.
func (s *splicer) export(places []rowPlace, days []splice.Day) []splice.Day {
	for len(places) > 0 {
		date, copies := s.row(places[0]).date, 1
		for copies < len(places) && s.row(places[copies]).date == date {
			copies++
		}
		agree := true
		days = appendDay(days, date, func(f market.Field) float64 {
			value := s.value(places[0], f)
			for _, at := range places[1:copies] {
				if agree = agree && !splice.Differ(value, s.value(at, f)); math.IsNaN(value) {
					value = s.value(at, f)
				}
			}
			return value
		})
		if places = places[copies:]; !agree || math.IsNaN(days[len(days)-1].Close) {
			days = days[:len(days)-1]
		}
	}
	splice.Fresh(days)
	return days
}

func (s *splicer) markRebased(places []rowPlace, dates []market.Date) {
	for i := 0; i < len(places) && len(dates) > 0; i++ {
		if row := &s.months[places[i].month].rows[places[i].row]; market.Find(dates, row.date) >= 0 {
			row.rebased = true
		}
	}
}

// isNext reports whether most stocks' preclose on the second date is their close on the first.
func (s *splicer) isNext(a, b market.Date) bool {
	if answer, known := s.follows[[2]market.Date{a, b}]; known {
		return answer
	}
	closes, votes := s.on(a, market.Close), 0
	for id, preclose := range s.on(b, market.PreClose) {
		if closes[id] == preclose {
			votes++
		} else if closes[id] > 0 {
			votes--
		}
	}
	s.follows[[2]market.Date{a, b}] = votes > 0
	return votes > 0
}

// on returns the positive values of a field on a date, stored or given, by security.
func (s *splicer) on(date market.Date, f market.Field) map[int32]float64 {
	values := map[int32]float64{}
	if t := market.Find(s.stored.Dates, date); t >= 0 {
		for column, ticker := range s.stored.Tickers {
			if v := s.stored.Fields[f].Get(t, column); v > 0 {
				values[s.im.securities.stock(ticker)] = v
			}
		}
	}
	if month := s.byDate[date]; month != nil {
		for r, v := range month.columns[f] {
			if month.rows[r].date == date && v > 0 {
				values[month.rows[r].security] = v
			}
		}
	}
	return values
}

// storeLinks adds blocks that hold links alone.
func (w *priceWriter) storeLinks(links []splice.Link) error {
	byMonth := map[market.Date][]splice.Link{}
	for _, link := range links {
		byMonth[link.Date.MonthStart()] = append(byMonth[link.Date.MonthStart()], link)
	}
	for _, month := range slices.Sorted(maps.Keys(byMonth)) {
		var rows []panelRow
		for _, link := range byMonth[month] {
			rows = append(rows, panelRow{date: link.Date, security: w.im.securities.stock(link.Ticker)})
			w.im.changed(link.Date)
		}
		g := w.gridOf(rows)
		cells := market.NewPanel(g.dates, g.tickers).Values
		for r, link := range byMonth[month] {
			cells[g.cellOf[r]] = link.Price
		}
		if err := insertBlock(w.im.ctx, w.im.tx, blockSource{dataset: pricesDataset, importID: &w.im.id}, g.dates, g.ids, map[string][]float64{market.Link.String(): cells}); err != nil {
			return err
		}
	}
	if len(links) > 0 && w.im.report.Rows == 0 { // a replacement that changes returns alone
		w.im.report.Rows, w.im.report.Duplicates = min(len(links), w.im.report.Duplicates), max(w.im.report.Duplicates-len(links), 0)
	}
	return nil
}
