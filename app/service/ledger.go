package service

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"

	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/table"
)

// LedgerLists names the lists of a backtest.
func LedgerLists() []string { return []string{"trades", "blocked", "holdings"} }

// Ledger writes the lists of a backtest as it trades, so none is ever held in memory.
type Ledger struct{ desk evaluate.Desk }

// Write saves a list in the format of the path's extension.
func (l Ledger) Write(list, path string) error {
	return l.stream(list, math.MaxInt, func(columns []table.Column, rows iter.Seq[[]any]) error { return table.Write(path, columns, rows) })
}

// Encode is Write to memory, in the format of an extension such as ".csv". It refuses a list of more than a million rows.
func (l Ledger) Encode(list string, out io.Writer, ext string) error {
	return l.stream(list, 1_000_000, func(columns []table.Column, rows iter.Seq[[]any]) error { return table.Encode(out, ext, columns, rows) })
}

var errWriterStopped = errors.New("the writer has stopped")

func (l Ledger) stream(list string, most int, write func([]table.Column, iter.Seq[[]any]) error) error {
	var emit func(cells ...any) error
	var visit backtest.LedgerVisitor
	order := func(o backtest.Order, rest ...any) error {
		return emit(append([]any{o.Date.String(), o.Portfolio, o.Ticker, o.Side, float64(o.Tranche), o.Shares, o.Price, o.Amount}, rest...)...)
	}
	header := slices.Concat(columns(table.Text, "date", "portfolio", "ticker", "side"), columns(table.Number, "tranche", "shares", "price", "amount"))
	switch list {
	case "trades":
		header = append(header, columns(table.Number, "commission", "stamp_duty", "slippage", "cost")...)
		visit.Trade = func(t backtest.Trade) error { return order(t.Order, t.Commission, t.StampDuty, t.Slippage, t.Total()) }
	case "blocked":
		header = append(header, columns(table.Text, "reason")...)
		visit.Blocked = func(b backtest.Blocked) error { return order(b.Order, b.Reason) }
	case "holdings":
		header = slices.Concat(columns(table.Text, "date", "portfolio", "ticker", "status"), columns(table.Number, "shares", "price", "amount", "weight", "cash"))
		visit.Holding = func(h backtest.Holding) error {
			return emit(h.Date.String(), h.Portfolio, h.Ticker, h.Status, h.Shares, h.Price, h.Amount, h.Weight, h.Cash)
		}
	default:
		return fmt.Errorf("there is no list %q; choose from %q", list, LedgerLists())
	}
	var traded error
	rows := 0
	written := write(header, func(yield func([]any) bool) {
		emit = func(cells ...any) error {
			if rows++; rows > most {
				return fmt.Errorf("the list has more than %d rows; write it with: tidings backtest FACTOR --%s FILE", most, list)
			} else if !yield(cells) {
				return errWriterStopped
			}
			return nil
		}
		traded = backtest.Ledger(l.desk.Exchange, l.desk.Signal, l.desk.Options.Trading, visit)
	})
	return cmp.Or(written, traded)
}
