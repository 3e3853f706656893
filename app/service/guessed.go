package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tidings/core/ingest"
	"tidings/core/market"
	"tidings/core/store"
	"tidings/core/table"
)

// GuessedImports accounts for files that were each imported as what they seemed to be.
type GuessedImports struct {
	Rows       int                  `json:"rows"`
	Duplicates int                  `json:"duplicates"`
	Rejected   int                  `json:"rejected"`
	Imports    []store.ImportReport `json:"imports"`
	Notes      []string             `json:"notes,omitempty" locale:"text"`
}

// ImportGuessed sorts files by their likeliest kind, and makes an import of each sort.
// Each is all or nothing; the first that fails ends the series.
func (s *Service) ImportGuessed(ctx context.Context, r ImportRequest) (done GuessedImports, err error) {
	settings, err := s.workspace.Settings(ctx)
	if err != nil {
		return done, err
	}
	sorter := sorter{request: r, market: cmp.Or(r.Market, settings.Market, market.China), byKey: map[string]*ImportRequest{}}
	for _, path := range r.Files {
		if err := sorter.add(ctx, path); err != nil {
			return done, err
		}
	}
	slices.SortStableFunc(sorter.sorts, func(a, b *ImportRequest) int {
		return slices.Index(ImportKinds(), a.Kind) - slices.Index(ImportKinds(), b.Kind)
	})
	done.Notes = sorter.notes
	for _, sort := range sorter.sorts {
		report, err := s.Import(ctx, *sort)
		if err != nil {
			return done, err
		}
		done.Imports = append(done.Imports, report)
		done.Rows, done.Duplicates, done.Rejected = done.Rows+report.Rows, done.Duplicates+report.Duplicates, done.Rejected+report.Rejected
	}
	return done, nil
}

// sorter shares out a request's files among requests of one kind each.
type sorter struct {
	request ImportRequest
	market  market.Market
	sorts   []*ImportRequest
	byKey   map[string]*ImportRequest
	notes   []string
}

func (s *sorter) add(ctx context.Context, path string) error {
	options := s.request.Options
	options.Market = s.market
	folder, err := ingest.Expand(path, options)
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }() // it was only read
	var found []*ImportRequest
	for _, in := range folder.Inputs {
		guess, err := in.Guess()
		if folder.Excuses(err) {
			continue
		} else if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		sort := s.sortOf(guess, path, in.Path)
		if sort.Only[in.Path] = true; !slices.Contains(found, sort) {
			found, sort.Files = append(found, sort), append(sort.Files, path)
		}
	}
	if len(found) == 0 {
		_, err = folder.Summaries()
	}
	s.notes = append(s.notes, folder.LeftOut()...)
	return err
}

// sortOf joins the files of a kind that has no names, those under one --name, and the texts of a folder that share a header.
func (s *sorter) sortOf(guess ingest.Guess, path, file string) *ImportRequest {
	key := guess.Kind
	switch {
	case s.request.Name != "" || slices.Contains([]string{"prices", "index", "securities", "calendar"}, guess.Kind):
	case guess.Kind == "texts":
		key = fmt.Sprint(guess, path)
	default:
		key = file
	}
	if sort := s.byKey[key]; sort != nil {
		if sort.Kind == "texts" && s.request.Name == "" {
			sort.Name = table.Stem(path)
		}
		return sort
	}
	sort := s.request
	sort.Kind, sort.Name, sort.Files, sort.Only = guess.Kind, cmp.Or(sort.Name, table.Stem(file)), nil, map[string]bool{}
	if sort.Kind != "texts" {
		sort.LabelKnown, sort.Labels = "", nil
	}
	sort.Replace = sort.Replace && slices.Contains([]string{"prices", "index", "factor", "series"}, sort.Kind)
	s.byKey[key], s.sorts = &sort, append(s.sorts, &sort)
	return &sort
}
