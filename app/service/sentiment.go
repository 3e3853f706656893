package service

import (
	"context"
	"fmt"
	"slices"

	"tidings/core/corpus"
	"tidings/core/evaluate"
	"tidings/core/figure"
	"tidings/core/market"
	"tidings/core/notice"
	"tidings/core/sentiment"
	"tidings/core/synth"
)

// SentimentRequest describes an index and its tests.
type SentimentRequest struct{ sentiment.Spec }

// Sentiment is an index with its tests, and the sheet that shows them.
type Sentiment struct {
	sentiment.Report
	Synthetic bool         `json:"synthetic"`
	Sheet     figure.Sheet `json:"-"`
}

// Sentiment makes a daily index of a run's scores, and tests it against a price. A run
// stores only its out-of-sample scores, and nothing else is accepted in their place.
func (s *Service) Sentiment(ctx context.Context, r SentimentRequest) (Sentiment, error) {
	if err := r.Check(); err != nil {
		return Sentiment{}, err
	}
	b, err := s.bench(ctx, []string{r.Run}, evaluate.Options{From: r.From, To: r.To})
	if err != nil {
		return Sentiment{}, err
	}
	run := b.runs[0]
	if run == nil || run.Blend != nil {
		return Sentiment{}, fmt.Errorf("%q is not a plugin's run, so it has no out-of-sample scores of texts to make an index of; choose a run", r.Run)
	}
	if r.Ticker != "" {
		if r.Ticker, err = b.Prices.Market.Ticker(r.Ticker); err != nil {
			return Sentiment{}, err
		}
	}
	defer notice.Meanwhile(ctx, "making the index")()
	_, scores, err := s.workspace.RunScores(ctx, r.Run)
	if err != nil {
		return Sentiment{}, err
	}
	index, err := sentiment.NewIndex(scores, b.Prices.Dates, r.Spec)
	if err != nil {
		return Sentiment{}, err
	}
	price, err := s.priceAgainst(ctx, b, index.Subject, r.Against)
	if err != nil {
		return Sentiment{}, err
	}
	report := sentiment.NewReport(index, price, r.Spec)
	scope := evaluate.Scope{From: report.From, To: report.To, Warnings: report.Warnings, Conventions: report.Conventions}
	if err := s.completeAlone(ctx, b, run, &scope); err != nil {
		return Sentiment{}, err
	}
	if report.Warnings, report.Conventions = scope.Warnings, scope.Conventions; run.Sweep != nil {
		report.Warnings = append(report.Warnings, r.Run+" is a sweep, so the index may change its scale where the chosen setting changes.")
	}
	if run.Folds > 1 {
		report.Conventions = append(report.Conventions, fmt.Sprintf("Each of the %d folds has its own model, so the index's level and spread may shift between them.", run.Folds))
	}
	// The source survives an export and an import into another workspace.
	texts, err := s.workspace.Corpus(ctx, run.Spec.Texts)
	if err != nil {
		return Sentiment{}, err
	}
	if slices.ContainsFunc(texts.Mentions, func(m corpus.Mention) bool { return m.Source == synth.Source }) {
		b.synthetic = true
		report.Warnings = slices.Insert(report.Warnings, 0, "The texts are synthetic and any lead in them was planted. It says nothing about a real market, even where the prices are real.")
	}
	from := b.sources()
	from.series = []string{r.Against}
	sheet, err := s.cite(ctx, figure.SentimentSheet(b.origins()[0], report, b.synthetic), from)
	return Sentiment{report, b.synthetic, sheet}, err
}

// priceAgainst returns the imported series or index of a name or, without one, the subject's own price.
func (s *Service) priceAgainst(ctx context.Context, b *bench, subject, name string) (sentiment.Price, error) {
	if name == "" {
		return sentiment.OwnPrice(b.Prices, subject)
	}
	names, err := s.workspace.SeriesNames(ctx)
	if err != nil {
		return sentiment.Price{}, err
	}
	if slices.Contains(names, name) {
		values, err := s.workspace.Series(ctx, name)
		return sentiment.Price{Name: name, Definition: "the imported series " + name + ", taken as known at each day's close", Series: values}, err
	}
	indices, err := s.workspace.Indices(ctx)
	if err != nil {
		return sentiment.Price{}, err
	}
	if ticker, _ := b.Prices.Market.IndexTicker(name); !slices.Contains(indices, ticker) { // a bad spelling is not among them
		return sentiment.Price{}, fmt.Errorf("there is no series or index named %q; choose from %q, or add it with: tidings import series FILE", name, slices.Concat(names, indices))
	}
	levels, err := s.index(ctx, b, &name, market.Close)
	return sentiment.Price{Name: name, Definition: "the close of the index " + name, Series: levels}, err
}
