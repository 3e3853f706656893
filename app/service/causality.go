package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"tidings/core/figure"
	"tidings/core/ingest"
	"tidings/core/market"
	"tidings/core/series"
)

// CausalityRequest names two series. The first is ordered first in the impulse responses.
type CausalityRequest struct {
	Columns []string `json:"columns"`
	Log     []string `json:"log,omitempty" doc:"Those of the two whose logarithm is tested"`
	series.Options
}

// Causality is the tests of two series, and the sheet that shows them.
type Causality struct {
	series.Analysis
	Synthetic bool         `json:"synthetic"`
	Sheet     figure.Sheet `json:"-"`
}

func (r CausalityRequest) check() error {
	if len(r.Columns) != 2 {
		return errors.New("name exactly two series, as in --columns A,B")
	}
	for _, name := range r.Log {
		if !slices.Contains(r.Columns, name) {
			return fmt.Errorf("--log %s is not one of --columns %q", name, r.Columns)
		}
	}
	return r.Check()
}

func (r CausalityRequest) analyse(pair series.Pair) (series.Analysis, error) {
	return series.Analyse(pair, [2]bool{slices.Contains(r.Log, r.Columns[0]), slices.Contains(r.Log, r.Columns[1])}, r.Options)
}

// Causality tests two imported series, without their locked period.
func (s *Service) Causality(ctx context.Context, r CausalityRequest) (Causality, error) {
	settings, settingsErr := s.workspace.Settings(ctx)
	locks, locksErr := s.workspace.Locks(ctx)
	err := cmp.Or(r.check(), settingsErr, locksErr)
	if err != nil {
		return Causality{}, err
	}
	var both [2]market.Series
	for i, name := range r.Columns {
		if both[i], err = s.workspace.Series(ctx, name); err != nil {
			return Causality{}, err
		}
	}
	all := series.Join([2]string(r.Columns), both)
	pair, lock := all, locks.Closed()
	if lock != nil {
		pair = all.Keep(func(t int) bool { return all.Dates[t] < lock.From })
	}
	a, err := r.analyse(pair)
	if err != nil && pair.Len() < all.Len() {
		err = fmt.Errorf("%w (the period from %s is locked)", err, lock.From)
	}
	if err != nil {
		return Causality{}, err
	}
	a.LeftOut.Add("periods that are locked", all.Len()-pair.Len())
	sheet, err := s.cite(ctx, figure.CausalitySheet("imported series", a, settings.Synthetic), sources{series: r.Columns})
	return Causality{a, settings.Synthetic, sheet}, err
}

// CausalityInFile tests two columns of a file, which it does not import. A row that cannot be read stops it.
func CausalityInFile(ctx context.Context, path string, reading ingest.Options, r CausalityRequest) (Causality, error) {
	if err := r.check(); err != nil {
		return Causality{}, err
	}
	var rows []series.Row
	var lines []int
	var rejections []ingest.Rejection
	reading.Market = cmp.Or(reading.Market, market.China)
	summary, err := ingest.Columns(ctx, path, r.Columns, reading, ingest.Sink[series.Row]{
		Row: func(line int, row series.Row) error {
			rows, lines = append(rows, row), append(lines, line)
			return nil
		},
		Reject: func(rejection ingest.Rejection) { rejections = append(rejections, rejection) },
	})
	if err != nil {
		return Causality{}, err
	}
	if rejections != nil {
		remedy := "correct it, since leaving it out would make a gap"
		if header, dated := summary.Columns["date"]; dated && header == rejections[0].Column {
			remedy = "correct it, or pass --column date= to take the rows in the order written"
		}
		return Causality{}, fmt.Errorf("%s; %s (unreadable rows: %d)", rejections[0], remedy, len(rejections))
	}
	pair, err := series.FromRows(rows, lines)
	if err != nil {
		return Causality{}, fmt.Errorf("%s: %w", path, err)
	}
	a, err := r.analyse(pair)
	if err != nil {
		return Causality{}, fmt.Errorf("%s: %w", path, err)
	}
	for _, note := range summary.Notes {
		a.Conventions = append(a.Conventions, "In reading the file: "+note+".")
	}
	return Causality{Analysis: a, Sheet: figure.CausalitySheet(filepath.Base(path), a, false)}, nil
}
