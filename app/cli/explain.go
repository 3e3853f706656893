package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"tidings/app/service"
)

func (a *app) explainCommand() *cobra.Command {
	var text service.ExplainRequest
	var stock service.StockRequest
	var path string
	var command *cobra.Command
	command = a.command("explain RUN (--text TEXT | --ticker STOCK [--date DATE])", "Show why a run's model scores a text, or a stock on a date, as it does", 1, 1,
		func(ctx context.Context, s *service.Service, args []string) error {
			text.Run, stock.Run = args[0], args[0]
			given := command.Flags().Changed
			switch {
			case given("text") == given("ticker"):
				return errors.New("give either --text, or --ticker and a --date")
			case given("text") && (given("date") || given("output")):
				return errors.New("--date and --output go with --ticker, not with --text")
			case given("text"):
				return a.explainText(ctx, s, text)
			case given("fold"):
				return errors.New("a date is explained by the fold that scored it; leave out --fold")
			}
			e, err := s.ExplainStock(ctx, stock)
			if err != nil {
				return err
			}
			return a.showSheet(e, e.Sheet, path)
		})
	flags := command.Flags()
	flags.StringVar(&text.Text, "text", "", "a text to score")
	flags.IntVar(&text.Fold, "fold", 0, "the fold whose model scores the text (default: the latest)")
	flags.StringVar(&stock.Ticker, "ticker", "", "a `stock` that the run scored")
	flags.StringVar(&stock.Date, "date", "", "the `date` of the stock's score (default: its latest)")
	flags.StringVarP(&path, "output", "o", "", "write a stock's explanation to "+sheetOutput)
	refuseZero(command, "fold")
	return command
}

func (a *app) explainText(ctx context.Context, s *service.Service, request service.ExplainRequest) error {
	e, err := s.Explain(ctx, request)
	if err != nil {
		return err
	}
	return a.show(e, func() {
		a.markSynthetic(e.Synthetic)
		a.warn(e.Warnings)
		if e.Fold > 0 {
			a.line("%s, fold %d", e.Run, e.Fold)
		}
		if a.line("%s", e.Table.Title); len(e.Table.Rows) > 0 {
			a.table(e.Table)
		}
	})
}
