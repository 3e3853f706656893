package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/report"
	"tidings/core/study"
)

func (a *app) drillCommands() []*cobra.Command {
	return []*cobra.Command{a.dayCommand(), a.stockCommand(), a.textCommand(), a.disagreeCommand()}
}

func (a *app) dayCommand() *cobra.Command {
	var request service.TradedDayRequest
	var output report.Output
	command := a.command("day FACTOR...", "Show one date: its Rank IC and layers or, with --strategy, a portfolio's holdings and contributions", 1, many,
		func(ctx context.Context, s *service.Service, args []string) error {
			request.Factors = args
			if request.Trading.Strategy != "" || request.Shared {
				day, err := s.TradedDay(ctx, request)
				if err != nil {
					return err
				}
				return a.showSheet(day, day.Sheet, output)
			}
			if request.Portfolio != 0 || request.BeforeCosts {
				return errors.New("--portfolio and --before-costs go with --strategy or --shared")
			}
			day, err := s.RankedDay(ctx, request.DayRequest)
			if err != nil {
				return err
			}
			return a.showSheet(day, day.Sheet, output)
		})
	backtestFlags(command, &request.Options, "")
	flags := command.Flags()
	flags.StringVar(&request.Date, "date", "", "show the last day up to this `date` (default: the last of all)")
	flags.StringVar(&request.Factor, "factor", "", "the one of several factors to show, by `name` (default: the first)")
	flags.IntVar(&request.Portfolio, "portfolio", 0, "the portfolio's `number`, in the order of the backtest's table (default: the main one)")
	flags.BoolVar(&request.BeforeCosts, "before-costs", false, "show the portfolio that was traded without costs")
	flags.BoolVar(&request.Shared, "shared", false, "trade the layers of a comparison, on the stocks that the factors share")
	flags.BoolVar(&request.All, "all", false, "print every stock; --json always does")
	outputFlags(command, &output)
	refuseZero(command, "portfolio")
	return command
}

func (a *app) stockCommand() *cobra.Command {
	var request service.StoryRequest
	var output report.Output
	command := a.command("stock TICKER [FACTOR...]", "Show a stock's ranks and scored texts around a date; -o draws its price with them", 1, many,
		func(ctx context.Context, s *service.Service, args []string) error {
			request.Ticker, request.Factors = args[0], args[1:]
			story, err := s.Story(ctx, request)
			if err != nil {
				return err
			}
			return a.showSheet(story, story.Sheet, output)
		})
	testFlags(command, &request.Options)
	flags := command.Flags()
	flags.StringVar(&request.Date, "date", "", "the `date` whose values are traced to texts (default: the last trading day)")
	flags.StringVar(&request.Until, "until", "", "a later `date` to show as well")
	flags.BoolVar(&request.All, "all", false, "print every text; --json always does")
	outputFlags(command, &output)
	return command
}

func (a *app) textCommand() *cobra.Command {
	var request service.ItemRequest
	var method string
	var output report.Output
	command := a.command("text NUMBER [FACTOR...]", "Show a text, each run's stored score, and the words that its model weighed", 1, many,
		func(ctx context.Context, s *service.Service, args []string) (err error) {
			if request.Document, err = strconv.ParseInt(args[0], 10, 64); err != nil {
				return fmt.Errorf("%q is not a text's number; tidings stock lists a stock's texts with their numbers", args[0])
			}
			request.Factors = args[1:]
			return a.showText(ctx, s, request, study.Approach{Method: method}, output)
		})
	flags := command.Flags()
	flags.StringVar(&request.Ticker, "ticker", "", "the `stock` whose scores to show (default: the text's first)")
	flags.StringVar(&request.Date, "date", "", "the `date` of the score, for a model that reads a text on several days (default: the first)")
	flags.StringVar(&method, "method", "", "lime, lime-characters, or a `name` that tidings plugins PLUGIN lists (default: each plugin's usual one)")
	outputFlags(command, &output)
	return command
}

// showText turns a model's failure into a warning, so that the others still show.
func (a *app) showText(ctx context.Context, s *service.Service, request service.ItemRequest, approach study.Approach, output report.Output) error {
	item, err := s.Item(ctx, request)
	if err != nil {
		return err
	}
	sheet, readings := item.Sheet, []study.Reading{}
	for i, question := range item.Questions() {
		question.Approach = approach
		reading, err := s.Reading(ctx, question)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			sheet.Warnings = append(sheet.Warnings, fmt.Sprintf("%s: %s", question.Run, err))
			continue
		}
		chart := reading.Sheet.Charts[0]
		chart.ID, readings = fmt.Sprint("reading-", i+1), append(readings, reading.Reading)
		sheet.Charts, sheet.Summary, sheet.Warnings = append(sheet.Charts, chart), append(sheet.Summary, reading.Sheet.Summary...), append(sheet.Warnings, reading.Sheet.Warnings...)
	}
	if output.Path == "" { // a terminal shows no chart
		whole := figure.Table{Title: sheet.Charts[0].Title, Columns: []figure.Column{{}}, Rows: [][]string{{sheet.Charts[0].Pieces[0].Text}}, Note: sheet.Charts[0].Note}
		sheet.Summary = append([]figure.Table{whole}, sheet.Summary...)
		for _, chart := range sheet.Charts[1:] {
			sheet.Conventions = append(sheet.Conventions, chart.Title+". "+chart.Empty+chart.Note)
		}
	}
	return a.showSheet(struct {
		service.Item
		Readings []study.Reading `json:"readings"`
		Warnings []string        `json:"warnings"`
	}{item, readings, append([]string{}, sheet.Warnings...)}, sheet, output)
}

func (a *app) disagreeCommand() *cobra.Command {
	var request service.DisputesRequest
	var output report.Output
	command := a.command("disagree FACTOR FACTOR", "List the stocks and dates that two factors rank furthest apart, with the texts behind them", 2, 2,
		func(ctx context.Context, s *service.Service, args []string) error {
			request.Factors = args
			disputes, err := s.Disputes(ctx, request)
			if err != nil {
				return err
			}
			return a.showSheet(disputes, disputes.Sheet, output)
		})
	testFlags(command, &request.Options)
	command.Flags().IntVar(&request.Count, "count", service.DefaultDisputes, "the most stocks to list")
	outputFlags(command, &output)
	refuseZero(command, "count")
	return command
}
