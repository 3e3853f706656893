package service

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/search"
	"tidings/core/store"
)

// DefaultSearchLimit is the length of a page of texts.
const DefaultSearchLimit = 50

// SearchRequest chooses texts. An empty field leaves that choice open.
type SearchRequest struct {
	Words  string `json:"words,omitempty" doc:"Each must occur in the title or the body"`
	Stock  string `json:"stock,omitempty" doc:"A ticker in any form, or an imported name"`
	Corpus string `json:"corpus,omitempty"`
	From   string `json:"from,omitempty" doc:"The first day of availability, YYYY-MM-DD"`
	To     string `json:"to,omitempty" doc:"The last day"`
	Offset int    `json:"offset,omitempty"`
	Limit  int    `json:"limit,omitempty"`
}

// SearchResult is a page of texts, newest first. A text about two stocks comes twice.
type SearchResult struct {
	Total     int         `json:"total"`
	Offset    int         `json:"offset"`
	Texts     []FoundText `json:"texts"`
	Unindexed int         `json:"unindexed" doc:"Documents that had to be read in full, which is slower"`
	Synthetic bool        `json:"synthetic"`
}

// FoundText is a text about one stock, or about none.
type FoundText struct {
	Document int64             `json:"document"`
	Corpus   string            `json:"corpus"`
	Ticker   string            `json:"ticker,omitempty"`
	Name     string            `json:"name,omitempty" doc:"The stock's latest"`
	Date     string            `json:"date,omitempty" doc:"When it became available, on the market's clock"`
	Time     string            `json:"time,omitempty" doc:"Absent for a bare date"`
	Source   string            `json:"source,omitempty"`
	Label    string            `json:"label,omitempty" doc:"Hidden in a locked period, since it may be made from returns"`
	Title    []search.Fragment `json:"title"`
	Body     []search.Fragment `json:"body" doc:"The part around the rarest word"`
}

// Search finds texts.
func (s *Service) Search(ctx context.Context, r SearchRequest) (SearchResult, error) {
	result := SearchResult{Offset: r.Offset, Texts: []FoundText{}}
	settings, err := s.workspace.Settings(ctx)
	if err != nil {
		return result, err
	}
	profiles, err := s.workspace.Profiles(ctx)
	if err != nil {
		return result, err
	}
	locks, err := s.workspace.Locks(ctx)
	if err != nil {
		return result, err
	}
	m := cmp.Or(settings.Market, market.China)
	query, err := r.query(m, profiles)
	if err != nil {
		return result, err
	}
	if result.Unindexed, err = s.workspace.Unindexed(ctx); err != nil {
		return result, err
	}
	page, err := s.workspace.Texts(ctx, query)
	result.Total, result.Synthetic = page.Total, settings.Synthetic
	words, names := search.Parse(r.Words), map[string]string{}
	for _, profile := range profiles {
		names[profile.Ticker] = cmp.Or(profile.Name, names[profile.Ticker])
	}
	for i, mention := range page.Mentions {
		text := foundText(mention, m, words)
		text.Corpus, text.Name = page.Corpora[i], names[text.Ticker]
		if lock := locks.Closed(); lock != nil && text.Date >= lock.From.String() {
			text.Label = ""
		}
		result.Texts = append(result.Texts, text)
	}
	return result, err
}

func (r SearchRequest) query(m market.Market, profiles []market.Security) (q store.TextQuery, err error) {
	q = store.TextQuery{Corpus: r.Corpus, Words: r.Words, Offset: r.Offset, Limit: cmp.Or(r.Limit, DefaultSearchLimit)}
	if r.From != "" {
		from, err := market.ParseDate(r.From)
		if err != nil {
			return q, err
		}
		q.From = m.At(from, 0)
	}
	if r.To != "" {
		to, err := market.ParseDate(r.To)
		if err != nil {
			return q, err
		}
		if q.To = m.EndOf(to); q.To.Before(q.From) {
			return q, fmt.Errorf("the first day %s is after the last day %s; swap them", r.From, r.To)
		}
	}
	if stock := strings.TrimSpace(r.Stock); stock != "" {
		q.Ticker, err = tickerOfStock(stock, m, profiles)
	}
	return q, err
}

// tickerOfStock reads a known ticker, else a name, else any ticker: APPLE is shaped like one.
func tickerOfStock(stock string, m market.Market, profiles []market.Security) (string, error) {
	ticker, err := m.Ticker(stock)
	named := ""
	for _, profile := range profiles {
		if profile.Ticker == ticker {
			return ticker, nil
		} else if strings.EqualFold(profile.Name, stock) {
			named = profile.Ticker
		}
	}
	if named != "" {
		return named, nil
	}
	return ticker, err
}

func foundText(mention corpus.Mention, m market.Market, words search.Words) FoundText {
	const titleCharacters, bodyCharacters = 200, 160
	text := FoundText{
		Document: mention.ID, Ticker: mention.Ticker, Source: cmp.Or(mention.Source, mention.Report.Broker),
		Title: words.Highlight(mention.Title, titleCharacters), Body: words.Highlight(mention.Body, bodyCharacters),
	}
	if mention.Body == mention.Title {
		text.Body = []search.Fragment{}
	}
	if mention.Label != nil {
		text.Label = mention.Label.Text
	}
	if at := mention.AvailableAt().In(m.Zone()); !at.IsZero() {
		if text.Date = at.Format(time.DateOnly); !at.Equal(m.EndOf(market.DateOf(at))) {
			text.Time = at.Format("15:04")
		}
	}
	return text
}

// IndexTexts brings the index of texts up to date, which makes searches quick and changes no result.
func (s *Service) IndexTexts(ctx context.Context) error { return s.workspace.IndexTexts(ctx) }
