package store

import (
	"cmp"
	"maps"
	"math"
	"runtime"
	"slices"
	"sort"
	"sync"

	"tidings/core/market"
	"tidings/core/notice"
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
	places  [][]rowPlace // by security
	stored  market.Prices
	market  splice.Market
	follows map[[2]market.Date]bool
	asking  sync.Mutex // of follows
}

// Finish stores the months, and then their links.
func (w *priceWriter) Finish() error {
	s := &splicer{priceWriter: w, follows: map[[2]market.Date]bool{}}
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
	s.placeRows()
	if err := s.loadAround(stored); err != nil {
		return err
	}
	dates := slices.Concat(s.stored.Dates, slices.Collect(maps.Keys(s.byDate)))
	slices.Sort(dates)
	s.market = splice.Market{Rules: rules.In(s.im.Market), Dates: slices.Compact(dates), Follows: s.isNext}
	// Neighbouring stocks share the processor's cache lines, so each core takes a few at once.
	const neighbours = 8
	joins := make([]stockJoin, neighbours*runtime.GOMAXPROCS(0))
	done := notice.Count(s.im.ctx, "joining the prices", len(s.stored.Tickers))
	for first := 0; first < len(s.stored.Tickers) && s.im.ctx.Err() == nil; first += len(joins) {
		joins := joins[:min(len(joins), len(s.stored.Tickers)-first)]
		groups := slices.Collect(slices.Chunk(joins, neighbours))
		market.EachRow(0, len(groups), func(_ *struct{}, g int) { s.join(groups[g], first+g*neighbours) })
		for i, j := range joins {
			review.Add(j.Stock, s.stored.Tickers[first+i], j.history, j.rebased)
		}
		done(len(joins))
	}
	return s.im.ctx.Err()
}

// stockJoin is one stock's prices on their way to being joined. Its memory serves one stock after another.
type stockJoin struct {
	splice.Stock
	places []rowPlace // by file and date
	// given has a day for each place. history is the stored days, and in the end all.
	given, history []splice.Day
	rebased        bool
}

// join joins the stocks of the stored columns from first on.
func (s *splicer) join(joins []stockJoin, first int) {
	for i := range joins {
		j, ticker := &joins[i], s.stored.Tickers[first+i]
		*j = stockJoin{Stock: s.market.Stock(ticker), places: s.places[s.im.securities.stock(ticker)], given: j.given[:0], history: j.history[:0]}
		slices.SortFunc(j.places, func(a, b rowPlace) int {
			x, y := s.row(a), s.row(b)
			return cmp.Or(cmp.Compare(x.file, y.file), cmp.Compare(x.date, y.date))
		})
	}
	s.gatherGiven(joins)
	s.gatherStored(joins, first)
	for i := range joins {
		j := &joins[i]
		files, among := s.joinFiles(j)
		moved := s.im.options.Replace && len(j.history) > 0
		var onto []market.Date
		j.history, onto = j.Join(j.history, files, s.im.options.Replace)
		s.markRebased(j.places, onto)
		j.rebased = !moved && len(among)+len(onto) > 0
	}
}

// placeRows finds the rows of each stock.
func (s *splicer) placeRows() {
	counts := make([]int, s.im.securities.end())
	for _, month := range s.months {
		for _, row := range month.rows.all() {
			counts[row.security]++
		}
	}
	s.places = make([][]rowPlace, len(counts))
	for id, count := range counts {
		s.places[id] = make([]rowPlace, 0, count)
	}
	for m, month := range s.months {
		for r, row := range month.rows.all() {
			s.places[row.security] = append(s.places[row.security], rowPlace{int32(m), int32(r)})
		}
	}
}

func (m *monthRows) lacksAdjustment() bool {
	return !m.has(market.PreClose) && !m.has(market.AdjClose) && !m.has(market.AdjFactor)
}

// loadAround reads the stored prices of the import's stocks in its months, and in each stock's nearest month before and after.
func (s *splicer) loadAround(all dataset) error {
	first, last := s.months[0].rows.at(0).date.MonthStart(), s.months[len(s.months)-1].rows.at(0).date.MonthStart()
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
	for id, places := range s.places {
		if len(places) > 0 {
			wanted[before[id]], wanted[after[id]] = true, true
			s.stored.Tickers = append(s.stored.Tickers, s.im.securities.tickers[int32(id)])
		}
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

func (s *splicer) gatherStored(joins []stockJoin, first int) {
	fields := splice.Fields()
	for t, date := range s.stored.Dates {
		for i := range joins {
			if math.IsNaN(s.stored.Fields[market.Close].Get(t, first+i)) {
				continue
			}
			day := addDay(&joins[i].history, date)
			for f, place := range day.Places() {
				*place = s.stored.Fields[fields[f]].Get(t, first+i)
			}
			day.Supplied = day.Link
		}
	}
}

func (s *splicer) gatherGiven(joins []stockJoin) {
	fields := splice.Fields()
	for reached := range int32(len(s.months)) {
		for i := range joins {
			for j := &joins[i]; len(j.given) < len(j.places) && j.places[len(j.given)].month <= reached; {
				at := j.places[len(j.given)]
				for f, place := range addDay(&j.given, s.row(at).date).Places() {
					*place = s.months[at.month].given(fields[f], int(at.row))
				}
			}
		}
	}
}

func addDay(days *[]splice.Day, date market.Date) *splice.Day {
	*days = append(*days, splice.Day{Date: date})
	return &(*days)[len(*days)-1]
}

func (s *splicer) row(at rowPlace) *panelRow { return s.months[at.month].rows.at(int(at.row)) }

// joinFiles joins what each file says of a stock, the one that starts first before the others.
func (s *splicer) joinFiles(j *stockJoin) (joined []splice.Day, rebased []market.Date) {
	type file struct {
		places []rowPlace
		days   []splice.Day
	}
	var files []file
	for places, days := j.places, j.given; len(places) > 0; {
		end := sort.Search(len(places), func(i int) bool { return s.row(places[i]).file != s.row(places[0]).file })
		files, places, days = append(files, file{places[:end], days[:end:end]}), places[end:], days[end:]
	}
	slices.SortStableFunc(files, func(a, b file) int { return cmp.Compare(a.days[0].Date, b.days[0].Date) })
	joined = export(files[0].days)
	for _, file := range files[1:] {
		var dates []market.Date
		joined, dates = j.Join(joined, export(file.days), false)
		s.markRebased(file.places, dates)
		rebased = append(rebased, dates...)
	}
	return joined, rebased
}

// export makes one day of a file's rows for each date, in their memory, and leaves out those on which they disagree.
func export(rows []splice.Day) []splice.Day {
	days := rows[:0]
	for len(rows) > 0 {
		day, agree := &rows[0], true
		for rows = rows[1:]; len(rows) > 0 && rows[0].Date == day.Date; rows = rows[1:] {
			repeated := rows[0].Places()
			for f, value := range day.Places() {
				if agree = agree && !splice.Differ(*value, *repeated[f]); math.IsNaN(*value) {
					*value = *repeated[f]
				}
			}
		}
		if day.Supplied = day.Link; agree && !math.IsNaN(day.Close) {
			days = append(days, *day)
		}
	}
	splice.Fresh(days)
	return days
}

func (s *splicer) markRebased(places []rowPlace, dates []market.Date) {
	for i := 0; i < len(places) && len(dates) > 0; i++ {
		if row := s.row(places[i]); market.Find(dates, row.date) >= 0 {
			row.rebased = true
		}
	}
}

// isNext reports whether most stocks' preclose on the second date is their close on the first.
func (s *splicer) isNext(a, b market.Date) bool {
	s.asking.Lock()
	defer s.asking.Unlock()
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
		for r, v := range month.columns[f].all() {
			if row := month.rows.at(r); row.date == date && v > 0 {
				values[row.security] = v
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
		var rows paged[panelRow]
		for _, link := range byMonth[month] {
			rows.add(panelRow{date: link.Date, security: w.im.securities.stock(link.Ticker)})
			w.im.changed(link.Date)
		}
		g := w.gridOf(month, &rows)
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
