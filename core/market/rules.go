package market

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Rules is the dated table of price limits, stamp duty and board lots. The zero Rules has none of them.
type Rules struct {
	StampDuty []DutyRule `toml:"stamp_duty"`
	Boards    []Board    `toml:"board"`
}

// Board is a group of stocks that trade under the same rules.
type Board struct {
	Name  string   `toml:"name"`
	Codes []string `toml:"codes"` // how its tickers begin
	// An order is at least MinShares, in steps of LotShares.
	MinShares   int           `toml:"min_shares"`
	LotShares   int           `toml:"lot_shares"`
	RoundInward bool          `toml:"round_inward"`
	Limits      []LimitRule   `toml:"limits"`
	Listings    []ListingRule `toml:"listings"`
}

// Since dates a rule. Without a date it has always applied.
type Since struct {
	From toml.LocalDate `toml:"from"`
}

// DutyRule is the share of a sale that is taxed.
type DutyRule struct {
	Since
	Rate float64 `toml:"rate"`
}

// LimitRule is the largest daily move of an ordinary and of an ST stock; 0 is no limit.
type LimitRule struct {
	Since
	Limit float64 `toml:"limit"`
	ST    float64 `toml:"st"`
}

// ListingRule gives the limits on the first trading days of a stock listed since its date; 0 is no limit.
type ListingRule struct {
	Since
	Days int     `toml:"days"`
	Up   float64 `toml:"up"`
	Down float64 `toml:"down"`
}

type dated interface{ start() Date }

func (s Since) start() Date {
	if s.From == (toml.LocalDate{}) {
		return Always
	}
	return DateOf(s.From.AsTime(shanghai()))
}

// inForce returns the last rule that has begun by a date, or the zero rule.
func inForce[R dated](rules []R, date Date) (rule R) {
	for _, rule := range slices.Backward(rules) {
		if rule.start() <= date {
			return rule
		}
	}
	return rule
}

// In returns the rules that bind in a market: the table is China's, and US stocks have none.
func (r Rules) In(m Market) Rules {
	if m == US {
		return Rules{}
	}
	return r
}

// Duty returns the stamp duty on a sale, as a share of it.
func (r Rules) Duty(date Date) float64 { return inForce(r.StampDuty, date).Rate }

// Board returns the board with the longest code that begins a ticker, or nil.
func (r Rules) Board(ticker string) (board *Board) {
	longest := 0
	for i := range r.Boards {
		for _, code := range r.Boards[i].Codes {
			if len(code) > longest && strings.HasPrefix(ticker, code) {
				board, longest = &r.Boards[i], len(code)
			}
		}
	}
	return board
}

// WholeLots rounds a number of shares down to an order that the board accepts.
func (b *Board) WholeLots(shares float64) float64 {
	lot := float64(cmp.Or(b.LotShares, 1))
	if shares = lot * math.Floor(shares/lot+1e-9); shares < float64(b.MinShares) {
		return 0
	}
	return shares
}
