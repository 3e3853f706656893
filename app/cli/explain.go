package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/report"
	"tidings/core/study"
)

func (a *app) explainCommand() *cobra.Command {
	var text service.ExplainRequest
	var stock service.StockRequest
	var method string
	var output report.Output
	var params []string
	var command *cobra.Command
	command = a.command("explain RUN (--text TEXT | --ticker STOCK [--date DATE])", "Show why a run's model scores a text, or a stock on a date, as it does", 1, 1,
		func(ctx context.Context, s *service.Service, args []string) error {
			approach, err := approachOf(method, params)
			text.Run, text.Approach, stock.Run, stock.Approach = args[0], approach, args[0], approach
			given := command.Flags().Changed
			switch {
			case err != nil:
				return err
			case given("text") == given("ticker"):
				return errors.New("give either --text, or --ticker and a --date")
			case given("text") && given("date"):
				return errors.New("--date goes with --ticker, not with --text")
			case given("text"):
				return a.explainText(ctx, s, text, output)
			case given("was") || given("beside"):
				return errors.New("--was and --beside go with --text, not with --ticker")
			case given("fold"):
				return errors.New("a date is explained by the fold that scored it; leave out --fold")
			}
			e, err := s.ExplainStock(ctx, stock)
			if err != nil {
				return err
			}
			return a.showSheet(e, e.Sheet, output)
		})
	flags := command.Flags()
	flags.StringVar(&text.Text, "text", "", "a text to score")
	flags.StringVar(&text.Was, "was", "", "the `text` before an edit, to see how far the score moved")
	flags.StringVar(&text.Beside, "beside", "", "another `run` that explains the same text")
	flags.IntVar(&text.Fold, "fold", 0, "the fold whose model scores the text (default: the latest)")
	flags.StringVar(&stock.Ticker, "ticker", "", "a `stock` that the run scored")
	flags.StringVar(&stock.Date, "date", "", "the `date` of the stock's score (default: its latest)")
	flags.StringVar(&method, "method", "", "lime, lime-characters, or a `name` that tidings plugins PLUGIN lists (default: the plugin's usual one)")
	flags.StringArrayVar(&params, "param", nil, "an option of the method, as `KEY=VALUE`; may be repeated")
	outputFlags(command, &output)
	refuseZero(command, "fold")
	return command
}

func approachOf(method string, params []string) (study.Approach, error) {
	values, err := paramsOf(params)
	return study.Approach{Method: method, Params: values}, err
}

func (a *app) explainText(ctx context.Context, s *service.Service, request service.ExplainRequest, output report.Output) error {
	e, err := s.Explain(ctx, request)
	if err != nil {
		return err
	}
	for _, chart := range e.Sheet.Charts { // a terminal shows no chart
		if output.Path == "" && chart.Kind == figure.Passage {
			e.Sheet.Conventions = append(e.Sheet.Conventions, chart.Title+". "+chart.Note)
		}
	}
	return a.showSheet(e, e.Sheet, output)
}

func (a *app) mapCommand() *cobra.Command {
	var request service.MapRequest
	var output report.Output
	command := a.command("map RUN", "Lay out the texts that a fold scored by its model's vectors; -o draws them", 1, 1, func(ctx context.Context, s *service.Service, args []string) error {
		request.Run = args[0]
		drawn, err := s.Map(ctx, request)
		if err != nil {
			return err
		}
		return a.showSheet(drawn, drawn.Sheet, output)
	})
	command.Flags().IntVar(&request.Fold, "fold", 0, "the fold whose model and test texts to use (default: the latest)")
	command.Flags().IntVar(&request.Count, "count", 0, fmt.Sprintf("the most texts to draw (default %d)", study.DefaultMapped))
	outputFlags(command, &output)
	refuseZero(command, "fold", "count")
	return command
}
