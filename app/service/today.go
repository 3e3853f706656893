package service

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tidings/core/backtest"
	"tidings/core/evaluate"
	"tidings/core/live"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/study"
)

// TodayRequest asks for the list of the latest date.
type TodayRequest struct {
	Factor    string            `json:"factor,omitempty" doc:"Without a portfolio, a portfolio's name will do"`
	Portfolio string            `json:"portfolio,omitempty" doc:"By default the factor's"`
	Options   *evaluate.Options `json:"options,omitempty" doc:"The terms, which the first list fixes. A capital implies board lots"`
	Strict    bool              `json:"strict,omitempty" doc:"Issue nothing if the prices or the text look stale or partial"`
	Allowance
	// Imports come first. Texts go to the corpus that the factor scores, and values to the imported factor itself.
	Imports []ImportRequest `json:"-"`
}

// Today is the list of the latest date, and what it took.
type Today struct {
	ListSheet
	Repeated bool                 `json:"repeated" doc:"Nothing had changed, so this is the list that was already issued"`
	Imports  []store.ImportReport `json:"imports"`
	Scored   int                  `json:"scored" doc:"Samples that were scored by this call"`
	Fitted   int                  `json:"fitted" doc:"Folds that were trained by this call"`
}

// Outcome sums the call up in a sentence.
func (t Today) Outcome() string {
	if t.Repeated {
		return fmt.Sprintf("Nothing has changed: version %d of the list of %s stands.", t.Version, t.Date)
	}
	return fmt.Sprintf("Issued version %d of the list of %s. New scores: %d. Folds trained: %d.", t.Version, t.Date, t.Scored, t.Fitted)
}

// Today imports any files, brings a factor up to date, and issues and keeps its list of the latest date.
func (s *Service) Today(ctx context.Context, r TodayRequest, observer study.Observer) (Today, error) {
	return s.today(ctx, r, observer, time.Now)
}

func (s *Service) today(ctx context.Context, r TodayRequest, observer study.Observer, now func() time.Time) (today Today, err error) {
	p, err := s.portfolioFor(ctx, r)
	if err != nil {
		return today, err
	}
	if today.Imports, err = s.importFor(ctx, p.Factor, r.Imports); err != nil {
		return today, err
	}
	if err := s.refuseLocked(ctx); err != nil {
		return today, err
	}
	updates, err := s.update(ctx, append([]string{p.Factor}, p.Terms.Options.Against...), r.Allowance, observer)
	if err != nil {
		return today, err
	}
	for _, update := range updates {
		today.Scored, today.Fitted = today.Scored+update.Scored, today.Fitted+update.Fitted
	}
	observer.Progress(study.Progress{Stage: "ranking the stocks"})
	d, err := s.draft(ctx, p, now())
	if err != nil {
		return today, err
	}
	for _, report := range today.Imports {
		if report.Rejected > 0 {
			d.doubts = append(d.doubts, fmt.Sprintf("The import of %s rejected %d rows; tidings imports lists them.", report.Kind, report.Rejected))
		}
	}
	if r.Strict && !d.Live {
		d.doubts = append(d.doubts, fmt.Sprintf("The prices end on %s, and that day's orders were due at %s.", d.Date, live.Moment(d.Executes)))
	}
	if r.Strict && d.doubts != nil {
		return today, errors.New("no list was issued, since the data looks stale or partial:\n" + strings.Join(d.doubts, "\n"))
	}
	if today.Repeated = d.Digest == d.after.Digest; today.Repeated {
		d.ID = d.after.ID
	} else if d.ID, err = s.issue(ctx, p, d, updates); err != nil {
		return today, err
	}
	today.ListSheet, err = s.list(ctx, ListRequest{Portfolio: p.Name, ID: d.ID}, now())
	return today, err
}

func (s *Service) issue(ctx context.Context, p Portfolio, d *draft, updates []study.Update) (int64, error) {
	terms, err := json.Marshal(p.Terms)
	if err != nil {
		return 0, err
	}
	d.Updates, d.Warnings = updates, slices.Insert(d.Warnings, 0, d.doubts...)
	return s.workspace.SaveList(ctx, store.Portfolio{Name: p.Name, Factor: p.Factor, Terms: terms}, d.after.ID, d.List, d.ranking, d.about)
}

// portfolioFor returns the portfolio that a request continues or begins.
func (s *Service) portfolioFor(ctx context.Context, r TodayRequest) (Portfolio, error) {
	portfolios, err := s.Portfolios(ctx)
	if err != nil {
		return Portfolio{}, err
	}
	name := cmp.Or(r.Portfolio, r.Factor)
	p, findErr := findPortfolio(portfolios, name, r.Portfolio == "")
	exists := findErr == nil
	switch {
	case r.TrainMinutes != nil && *r.TrainMinutes < 0:
		return p, errors.New("--train-minutes cannot be negative")
	case errors.Is(findErr, errSeveral):
		return p, findErr
	case !exists:
		p = Portfolio{Name: name, Factor: r.Factor}
	case p.Factor == "" && r.Factor == "":
		return p, fmt.Errorf("the factor of %q has been deleted; its lists are kept, and it can go on with: tidings today FACTOR --name NAME", p.Name)
	case p.Factor == "":
		p.Factor = r.Factor
	case r.Factor != "" && r.Factor != p.Factor && (r.Portfolio != "" || s.hasFactor(ctx, r.Factor)):
		return p, fmt.Errorf("the portfolio %q follows %q, not %q; choose another --name", p.Name, p.Factor, r.Factor)
	}
	terms, err := s.termsOf(ctx, p.Factor, r.Options)
	if err != nil {
		return p, err
	}
	if !exists {
		p.Terms = terms
		return p, checkPortfolioName(p)
	}
	asked, _ := json.Marshal(terms.Options) // options hold nothing that JSON lacks
	fixed, _ := json.Marshal(p.Terms.Options)
	switch {
	case r.Options != nil && !bytes.Equal(asked, fixed):
		return p, fmt.Errorf("the first list of %q fixed other terms than these; leave them out to go on with it, or start another portfolio with --name", p.Name)
	case terms.Trade != p.Terms.Trade:
		return p, fmt.Errorf("%q trades at %s, but its factor now trades at %s; start another portfolio with --name", p.Name, p.Terms.Trade, terms.Trade)
	}
	return p, nil
}

func (s *Service) hasFactor(ctx context.Context, name string) bool {
	_, err := s.workspace.FactorInfo(ctx, name)
	return err == nil
}

// termsOf completes the terms on which a factor's lists would be issued.
func (s *Service) termsOf(ctx context.Context, name string, given *evaluate.Options) (terms live.Terms, err error) {
	run, err := study.Stored(ctx, s.workspace, name)
	if err != nil {
		return terms, err
	}
	if terms.Trade = market.NextClose; run != nil {
		terms.Trade = market.Trade(run.Spec.Trade)
	}
	o := *cmp.Or(given, &evaluate.Options{})
	if o.From+o.To != "" || o.Trading.Delay != 0 || cmp.Or(o.Trading.Strategy, backtest.StrategyTopK) != backtest.StrategyTopK {
		return terms, errors.New("a list is TopK-Dropout on the latest date; leave out the period, the delay and the strategy")
	}
	o.Trading.Strategy, o.Trading.Lots = backtest.StrategyTopK, o.Trading.Lots || o.Trading.Capital != 0
	terms.Options, err = o.Completed()
	return terms, err
}

func (s *Service) importFor(ctx context.Context, factor string, requests []ImportRequest) ([]store.ImportReport, error) {
	line, err := s.lineage(ctx, factor)
	if err != nil {
		return nil, err
	}
	var imported []string
	for _, f := range line {
		if f.Run == nil {
			imported = append(imported, f.Name)
		}
	}
	requests = slices.Clone(requests)
	for i, r := range requests {
		names, needsName := map[string][]string{"texts": line.corpora(), "factor": imported}[r.Kind]
		if needsName && len(names) != 1 {
			return nil, fmt.Errorf("%q draws on %d sets of imported %s, not one; import the files first with: tidings import %s FILE --name NAME", factor, len(names), r.Kind, r.Kind)
		} else if needsName {
			requests[i].Name = names[0]
		}
	}
	reports := make([]store.ImportReport, len(requests))
	for i, r := range requests {
		if reports[i], err = s.Import(ctx, r); err != nil {
			return nil, err
		}
	}
	return reports, nil
}

func (s *Service) refuseLocked(ctx context.Context) error {
	prices, err := s.workspace.Prices(ctx)
	if err != nil {
		return err
	}
	locked, err := s.lockedFrom(ctx)
	if latest := prices.Dates[len(prices.Dates)-1]; latest >= locked {
		return fmt.Errorf("the list of %s would show the period locked from %s; open it with tidings unlock", latest, locked)
	}
	return err
}

// lockedFrom returns the first day of the locked period, or Never.
func (s *Service) lockedFrom(ctx context.Context) (market.Date, error) {
	locks, err := s.workspace.Locks(ctx)
	if lock := locks.Closed(); lock != nil {
		return lock.From, err
	}
	return market.Never, err
}

// checkPortfolioName allows any factor's own name, such as a seed's.
func checkPortfolioName(p Portfolio) error {
	if p.Name == p.Factor {
		return nil
	}
	return study.CheckName(p.Name)
}
