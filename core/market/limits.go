package market

import (
	"cmp"
	"slices"
)

// TradingFields lists the price fields that Limits reads, given which ones the
// prices have. Trading at the open needs Open too, and the universe needs IsST.
func TradingFields(supplied func(Field) bool) []Field {
	fields := []Field{Close, PreClose, AdjClose, AdjFactor, LimitUp, LimitDown}
	if !closesAreRaw(supplied) {
		fields = append(fields, High, Low)
	}
	return fields
}

// VolumeCapFields lists the further fields that a cap on the share of volume reads.
func VolumeCapFields() []Field { return []Field{Amount, Volume} }

// closesAreRaw reports whether a column shows that the closes are the exchange's own, not adjusted ones.
func closesAreRaw(supplied func(Field) bool) bool {
	return slices.ContainsFunc([]Field{PreClose, AdjClose, AdjFactor, LimitUp, LimitDown}, supplied)
}

// Limits tells, order by order, whether a price stands at its daily limit. It is safe for concurrent use.
type Limits struct {
	prices   *Prices
	universe *Universe
	quoted   Field // Open or Close
	raw      bool
	boards   []*Board
	listed   []Date
	// Moves too small to reach any limit in the table, for an ordinary and for an ST stock.
	quiet, quietST float64
	days           []LimitDay
}

// NewLimits tests the quoted field, Open or Close. listed holds each stock's listing date, or Always.
func NewLimits(prices *Prices, quoted Field, universe *Universe, listed []Date, rules Rules) *Limits {
	l := &Limits{prices: prices, universe: universe, quoted: quoted, listed: listed, quiet: 1, quietST: 1, days: make([]LimitDay, len(prices.Dates))}
	l.raw = closesAreRaw(func(f Field) bool { return prices.Fields[f].Values != nil })
	for _, ticker := range prices.Tickers {
		l.boards = append(l.boards, rules.Board(ticker))
	}
	narrow := func(quiet, limit float64) float64 { return min(quiet, cmp.Or(limit, 1)-widestTolerance) }
	for _, board := range rules.Boards {
		for _, rule := range board.Limits {
			l.quiet, l.quietST = narrow(l.quiet, rule.Limit), narrow(l.quietST, rule.ST)
		}
		for _, rule := range board.Listings {
			l.quiet = narrow(narrow(l.quiet, rule.Up), rule.Down)
		}
	}
	l.quietST = min(l.quietST, l.quiet)
	return l
}

// Board returns a stock's board, or nil if the table has none for it.
func (l *Limits) Board(stock int) *Board { return l.boards[stock] }

// Approximate reports whether the closes may be adjusted ones, on which limit prices cannot be worked out.
func (l *Limits) Approximate() bool {
	return !l.raw && slices.ContainsFunc(l.boards, func(b *Board) bool { return b != nil })
}
