package service

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"time"

	"tidings/core/figure"
	"tidings/core/live"
	"tidings/core/market"
	"tidings/core/table"
)

// Portfolio is a factor for which lists are issued on fixed terms.
type Portfolio struct {
	Name   string     `json:"name"`
	Factor string     `json:"factor" doc:"Empty once it has been deleted"`
	Terms  live.Terms `json:"terms"`
}

// Portfolios lists the portfolios, oldest first.
func (s *Service) Portfolios(ctx context.Context) ([]Portfolio, error) {
	stored, err := s.workspace.Portfolios(ctx)
	portfolios := make([]Portfolio, len(stored))
	for i, row := range stored {
		p := &portfolios[i]
		if err := json.Unmarshal(row.Terms, &p.Terms); err != nil {
			return nil, err
		}
		p.Name, p.Factor = row.Name, row.Factor
		if p.Terms.Options, err = p.Terms.Options.Completed(); err != nil {
			return nil, err
		}
	}
	return portfolios, err
}

var errSeveral = errors.New("name one of them")

// findPortfolio returns the portfolio of a name or, failing that and if orFactor, the only one that follows a factor of that name.
func findPortfolio(portfolios []Portfolio, name string, orFactor bool) (Portfolio, error) {
	var names, following []string
	var follower Portfolio
	for _, p := range portfolios {
		if names = append(names, p.Name); p.Name == name {
			return p, nil
		} else if orFactor && p.Factor == name && name != "" {
			following, follower = append(following, p.Name), p
		}
	}
	switch {
	case len(following) == 1:
		return follower, nil
	case len(following) > 1:
		return Portfolio{}, fmt.Errorf("the portfolios %s all follow %q; %w", strings.Join(following, ", "), name, errSeveral)
	case names == nil:
		return Portfolio{}, errors.New("no list has been issued yet; issue one with: tidings today FACTOR")
	}
	return Portfolio{}, fmt.Errorf("there is no portfolio named %q; this workspace has: %s", name, strings.Join(names, ", "))
}

func (s *Service) lists(ctx context.Context, portfolio string) (live.Lists, error) {
	records, err := s.workspace.Lists(ctx, portfolio)
	if err != nil {
		return nil, err
	}
	return live.Read(records)
}

// History is a portfolio's lists, without those of a locked period.
type History struct {
	Portfolio
	Lists  live.Lists `json:"-"`
	Hidden int        `json:"hidden" doc:"Lists in the locked period"`
	Index  []Listed   `json:"lists" doc:"Newest first"`
	locked market.Date
}

// Listed names one list.
type Listed struct {
	ID      int64       `json:"id"`
	Date    market.Date `json:"date"`
	Version int         `json:"version"`
	Live    bool        `json:"live"`
	Counts  bool        `json:"counts"`
}

// Histories returns that of every portfolio.
func (s *Service) Histories(ctx context.Context) ([]History, error) {
	portfolios, err := s.Portfolios(ctx)
	histories := make([]History, len(portfolios))
	for i, p := range portfolios {
		if histories[i], err = s.history(ctx, p.Name); err != nil {
			return nil, err
		}
	}
	return histories, err
}

// history is the only way to a stored list, so that a locked period reaches no view of one.
func (s *Service) history(ctx context.Context, name string) (h History, err error) {
	portfolios, err := s.Portfolios(ctx)
	if err != nil {
		return h, err
	}
	if h.Portfolio, err = findPortfolio(portfolios, name, true); err != nil {
		return h, err
	}
	if h.locked, err = s.lockedFrom(ctx); err != nil {
		return h, err
	}
	all, err := s.lists(ctx, h.Name)
	h.Lists, h.Index = all.Before(h.locked), []Listed{}
	h.Hidden = len(all) - len(h.Lists)
	for _, l := range slices.Backward(h.Lists) {
		h.Index = append(h.Index, Listed{l.ID, l.Date, l.Version, l.Live, l.Counts})
	}
	return h, err
}

// ListRequest names a list. By default it is the latest version of the latest date.
type ListRequest struct {
	Portfolio string `json:"portfolio"`
	ID        int64  `json:"id,omitempty"`
	Date      string `json:"date,omitempty" doc:"YYYY-MM-DD; without a version, the one that counts"`
	Version   int    `json:"version,omitempty"`
}

func (h History) find(r ListRequest) (live.List, error) {
	if r.Date != "" {
		if date, err := market.ParseDate(r.Date); err != nil {
			return live.List{}, err
		} else if date >= h.locked {
			h.Lists = nil
		}
	}
	if len(h.Lists) == 0 {
		return live.List{}, errLocked(h.locked)
	}
	found := slices.DeleteFunc(slices.Clone(h.Lists), func(l live.List) bool {
		return r.ID != 0 && l.ID != r.ID || r.Date != "" && l.Date.String() != r.Date || r.Version != 0 && l.Version != r.Version
	})
	if len(found) == 0 {
		return live.List{}, fmt.Errorf("%q has no such list; its lists run from %s to %s", h.Name, h.Lists[0].Date, h.Lists.Latest().Date)
	}
	if counting := found.Counting(); r.Date != "" && len(counting) > 0 {
		found = counting
	}
	return found.Latest(), nil
}

// ListSheet is an issued list, and the sheet that shows it.
type ListSheet struct {
	live.Edition
	Sheet figure.Sheet `json:"-"`
}

// List returns an issued list as it was stored.
func (s *Service) List(ctx context.Context, r ListRequest) (ListSheet, error) {
	return s.list(ctx, r, time.Now())
}

func (s *Service) list(ctx context.Context, r ListRequest, now time.Time) (ListSheet, error) {
	h, err := s.history(ctx, r.Portfolio)
	if err != nil {
		return ListSheet{}, err
	}
	e := live.Edition{Terms: h.Terms, Ranking: []live.Ranked{}}
	if e.List, err = h.find(r); err != nil {
		return ListSheet{}, err
	}
	settings, settingsErr := s.workspace.Settings(ctx)
	rankings, rankingErr := s.workspace.ListRankings(ctx, e.ID)
	if err := errors.Join(settingsErr, rankingErr, s.workspace.ListReasons(ctx, e.ID, &e.About)); err != nil {
		return ListSheet{}, err
	}
	for i, stock := range rankings[e.ID] {
		e.Ranking = append(e.Ranking, live.Ranked{Rank: i + 1, RankedStock: stock})
	}
	e.Notices, e.Synthetic = h.Lists.Notices(e.List, now), settings.Synthetic
	return ListSheet{e, figure.ListSheet(e)}, nil
}

// ListParts names the tables of a list that can be saved.
func ListParts() []string { return []string{"orders", "ranking"} }

// Write saves a part of the list in the format of the path's extension.
func (l ListSheet) Write(part, path string) error {
	header, rows := l.grid(part)
	return table.Write(path, header, rows)
}

// Encode is Write to a stream, in the format of an extension such as ".csv".
func (l ListSheet) Encode(part string, out io.Writer, ext string) error {
	header, rows := l.grid(part)
	return table.Encode(out, ext, header, rows)
}

// grid gives every row the list's date and standing, since a file may travel alone.
func (l ListSheet) grid(part string) ([]table.Column, iter.Seq[[]any]) {
	var own []table.Column
	var rows [][]any
	add := func(ticker string, cells ...any) {
		row := append([]any{l.Date.String(), live.Moment(l.Executes), figure.Standing(l.List), ticker, l.About[ticker].Name}, cells...)
		for i := range reasonsEach {
			if reasons := l.About[ticker].Reasons; i < len(reasons) {
				row = append(row, reasons[i].Time, reasons[i].Title, reasons[i].Score)
			} else {
				row = append(row, nil, nil, nil)
			}
		}
		rows = append(rows, row)
	}
	unlessZero := func(v float64) any {
		if v == 0 {
			return nil
		}
		return v
	}
	if part == "orders" {
		own = slices.Concat(columns(table.Text, "action", "reason"), columns(table.Number, "rank", "weight", "target_weight", "shares", "price", "amount"))
		for _, o := range l.Orders {
			add(o.Ticker, o.Action, o.Reason, unlessZero(float64(o.Rank)), o.Weight, o.Target, unlessZero(o.Shares), unlessZero(o.Price), unlessZero(o.Amount))
		}
	} else {
		own = columns(table.Number, "rank", "value", "raw_value")
		for _, stock := range l.Ranking {
			add(stock.Ticker, float64(stock.Rank), stock.Value, stock.Raw)
		}
	}
	header := append(columns(table.Text, "date", "executes", "status", "ticker", "name"), own...)
	for i := 1; i <= reasonsEach; i++ {
		prefix := fmt.Sprintf("text%d_", i)
		header = slices.Concat(header, columns(table.Text, prefix+"time", prefix+"title"), columns(table.Number, prefix+"score"))
	}
	return header, slices.Values(rows)
}
