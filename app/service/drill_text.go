package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"tidings/core/corpus"
	"tidings/core/figure"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/study"
)

// ItemRequest names a text about a stock.
type ItemRequest struct {
	Document int64    `json:"document"`
	Ticker   string   `json:"ticker,omitempty" doc:"By default the first that the text is about"`
	Date     string   `json:"date,omitempty" doc:"Chooses among the scores of a model that reads a text on several days; by default the first"`
	Factors  []string `json:"factors,omitempty" doc:"By default the eight newest runs"`
}

// Item is a text with its stored scores, and the sheet that shows them.
type Item struct {
	figure.Item
	Synthetic bool         `json:"synthetic"`
	Sheet     figure.Sheet `json:"-"`
}

// Questions asks each run that scored the text for its words.
func (item Item) Questions() []ReadingRequest {
	questions := []ReadingRequest{}
	for _, score := range item.Scores {
		if score.Score != nil {
			questions = append(questions, ReadingRequest{Run: score.Factor, Document: item.Document, Ticker: item.Ticker, Date: score.Date})
		}
	}
	return questions
}

// Item reads a text and each run's stored score of it.
func (s *Service) Item(ctx context.Context, r ItemRequest) (Item, error) {
	settings, err := s.workspace.Settings(ctx)
	if err != nil {
		return Item{}, err
	}
	if _, err := market.ParseDate(r.Date); err != nil && r.Date != "" {
		return Item{}, err
	}
	d, err := s.document(ctx, r.Document)
	if err != nil {
		return Item{}, err
	}
	item := figure.Item{Document: d.ID, Time: study.HeadlineOf(d, settings.Market).Time, Title: d.Title, Body: d.Body, Source: d.Source, Broker: d.Report.Broker}
	if err := s.place(ctx, &item, d, settings.Market, r.Ticker); err != nil {
		return Item{}, err
	}
	factors, err := s.drilledFactors(ctx, r.Factors)
	if err != nil {
		return Item{}, err
	}
	item.Scores = make([]figure.ItemScore, len(factors))
	days := sync.OnceValues(func() (*market.Prices, error) { return s.workspace.Prices(ctx) }) // a text needs none unless a run has read it
	var group errgroup.Group
	for i, f := range factors {
		group.Go(func() (err error) {
			item.Scores[i], err = s.scoreItem(ctx, f, item.Corpus, corpus.Mention{Document: d, Ticker: item.Ticker}, r.Date, days)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Item{}, err
	}
	return Item{item, settings.Synthetic, figure.ItemSheet(item, settings.Synthetic)}, nil
}

func (s *Service) document(ctx context.Context, id int64) (*corpus.Document, error) {
	documents, err := s.workspace.Documents(ctx, []int64{id})
	if err == nil && documents[id] == nil {
		err = fmt.Errorf("there is no text numbered %d; tidings stock lists a stock's texts with their numbers", id)
	}
	return documents[id], err
}

// place finds a dated text's corpus and stock. An undated one was never scored, so it needs neither.
func (s *Service) place(ctx context.Context, item *figure.Item, d *corpus.Document, m market.Market, ticker string) (err error) {
	if ticker != "" {
		if item.Ticker, err = m.Ticker(ticker); err != nil {
			return err
		}
	}
	if d.AvailableAt().IsZero() {
		return nil
	}
	page, err := s.workspace.Texts(ctx, store.TextQuery{Ticker: item.Ticker, From: d.AvailableAt(), To: d.AvailableAt()})
	if err != nil {
		return err
	}
	for i, mention := range slices.Backward(page.Mentions) {
		if mention.ID == d.ID {
			item.Corpus, item.Ticker = page.Corpora[i], mention.Ticker
			return nil
		}
	}
	return fmt.Errorf("text %d is not about %s; leave out --ticker", d.ID, item.Ticker)
}

// scoreItem finds a factor's stored score of a text, or says why there is none.
func (s *Service) scoreItem(ctx context.Context, f drilled, corpusName string, m corpus.Mention, date string, days func() (*market.Prices, error)) (figure.ItemScore, error) {
	none := func(format string, args ...any) (figure.ItemScore, error) {
		return figure.ItemScore{Factor: f.name, Note: fmt.Sprintf(format, args...)}, nil
	}
	switch {
	case f.run == nil:
		return none("It was not made from texts here, so it has no score for one.")
	case f.run.Blend != nil:
		return none("A blend mixes its members' values, so it has no score or words of its own.")
	case m.Ticker == "" || m.AvailableAt().IsZero():
		return none("Only a text with a time and a stock is scored.")
	case f.run.Spec.Texts != corpusName:
		return none("It reads the corpus %s.", f.run.Spec.Texts)
	}
	locks, err := s.workspace.Locks(ctx)
	if err != nil {
		return figure.ItemScore{}, err
	}
	scored, err := s.scoredStock(ctx, f.on(cmp.Or(date, market.DateOf(m.AvailableAt()).String())), m.Ticker, locks)
	if err != nil {
		return figure.ItemScore{}, err
	}
	prices, err := days()
	if err != nil {
		return figure.ItemScore{}, err
	}
	var around store.TextPage
	if reach := scored.reach(); reach > 0 {
		if around, err = s.workspace.Texts(ctx, store.TextQuery{Corpus: corpusName, Ticker: m.Ticker, From: m.AvailableAt().Add(-reach), To: m.AvailableAt().Add(reach)}); err != nil {
			return figure.ItemScore{}, err
		}
	}
	counts := market.Clock{Market: prices.Market, Days: prices.Dates}.Arrive(m.AvailableAt()).Counted
	switch score, lock := scoreOn(scored.byText(around, prices)[m.ID], date), locks.Closed(); {
	case score != nil:
		found := figure.ItemScore{Factor: f.name, Score: &score.Score, Date: score.Date.String(), Fold: score.Fold}
		if scored.plan.Shape.Days > 0 {
			found.Note = fmt.Sprintf("The score is that of all the stock's texts of %d days.", scored.plan.Shape.Days)
		}
		return found, nil
	case lock != nil && counts >= lock.From:
		return none("The period from %s is locked, so its scores are hidden.", lock.From)
	case counts.String() < f.run.First || counts.String() > f.run.Last:
		return none("Its out-of-sample scores run from %s to %s.", f.run.First, f.run.Last)
	default:
		return none("%s", cmp.Or(scored.doubt, "It had no opinion, left the text out, or was run before the text was imported."))
	}
}

// ReadingRequest names one run's score of a text, as Item gives it.
type ReadingRequest struct {
	Run      string `json:"run"`
	Document int64  `json:"document"`
	Ticker   string `json:"ticker"`
	Date     string `json:"date" doc:"The score's"`
	study.Approach
}

// Reading is a model's account of a text, and the sheet that shows it.
type Reading struct {
	study.Reading
	Sheet figure.Sheet `json:"-"`
}

// Reading weighs a text's words with the model that scored it.
func (s *Service) Reading(ctx context.Context, r ReadingRequest) (Reading, error) {
	run, err := s.finishedRun(ctx, r.Run)
	if err != nil {
		return Reading{}, err
	}
	d, err := s.document(ctx, r.Document)
	if err != nil {
		return Reading{}, err
	}
	locks, err := s.workspace.Locks(ctx)
	if err != nil {
		return Reading{}, err
	}
	scores, err := s.scoresOf(ctx, &run, r.Ticker, locks)
	if err != nil {
		return Reading{}, err
	}
	if scores = slices.DeleteFunc(scores, func(score store.RunScore) bool { return score.Date.String() != r.Date }); len(scores) == 0 {
		return Reading{}, fmt.Errorf("%q has no score to show for %s on %s", r.Run, r.Ticker, r.Date)
	}
	// A sample of several days is its date's only one.
	score := scores[max(slices.IndexFunc(scores, func(score store.RunScore) bool { return score.Document == d.ID }), 0)]
	reading, err := withWarmRunner(ctx, s, run.Plugin, func(runner study.Runner) (study.Reading, error) {
		return runner.ExplainText(ctx, run, score, d, r.Approach)
	})
	if err != nil {
		return Reading{}, err
	}
	return Reading{reading, figure.ReadingSheet(reading, run.Synthetic)}, nil
}
