package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/search"
)

func (a *app) searchCommand() *cobra.Command {
	var request service.SearchRequest
	command := a.command("search [WORD...]", "Find the texts that have all the words, newest first", 0, many,
		func(ctx context.Context, s *service.Service, args []string) error {
			request.Words = strings.Join(args, " ")
			result, err := s.Search(ctx, request)
			if err != nil {
				return err
			}
			if err := a.show(result, func() { a.foundTexts(result) }); err != nil || result.Unindexed == 0 {
				return err
			}
			fmt.Fprintf(a.stderr, "indexing %d texts, so that later searches are quick\n", result.Unindexed)
			return s.IndexTexts(ctx)
		})
	flags := command.Flags()
	flags.StringVar(&request.Stock, "stock", "", "a ticker, or an imported name")
	flags.StringVar(&request.Corpus, "texts", "", "the `corpus` (default: all)")
	flags.StringVar(&request.From, "from", "", "the first `date` on which a text became available")
	flags.StringVar(&request.To, "to", "", "the last `date`")
	flags.IntVar(&request.Limit, "limit", service.DefaultSearchLimit, "the most texts to show")
	flags.IntVar(&request.Offset, "offset", 0, "how many newer texts to skip")
	refuseZero(command, "limit")
	return command
}

func (a *app) foundTexts(result service.SearchResult) {
	a.markSynthetic(result.Synthetic)
	for _, text := range result.Texts {
		facts := []string{text.Date, text.Time, text.Ticker, text.Name, text.Corpus, text.Source, text.Label, fmt.Sprint("#", text.Document)}
		a.line("%s", oneLine(strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), "  ")))
		for _, fragments := range [][]search.Fragment{text.Title, text.Body} {
			if len(fragments) > 0 {
				a.line("    %s", bracketMatches(fragments))
			}
		}
	}
	a.line("%d of %d found", len(result.Texts), result.Total)
}

func bracketMatches(fragments []search.Fragment) string {
	var line strings.Builder
	for _, fragment := range fragments {
		if fragment.Match {
			fragment.Text = "«" + fragment.Text + "»"
		}
		line.WriteString(fragment.Text)
	}
	return oneLine(line.String())
}
