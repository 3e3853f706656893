package cli

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tidings/app/service"
	"tidings/core/econ"
	"tidings/core/ingest"
	"tidings/core/report"
	"tidings/core/series"
)

// seriesFlags binds the flags that shape the tests of two series.
func seriesFlags(flags *pflag.FlagSet, o *series.Options) {
	flags.IntVar(&o.Lags, "lags", 0, "the order of the VAR and the Granger tests (default: by SC, from 1 to 10)")
	flags.IntVar(&o.Periods, "periods", econ.DefaultPeriods, "how far the impulse responses reach")
	flags.StringVar(&o.Gaps, "gaps", series.Refuse, "where a value is missing: refuse, drop the period, or carry the value before")
	flags.StringVar(&o.From, "from", "", "the first `date` to test")
	flags.StringVar(&o.To, "to", "", "the last `date` to test")
}

func (a *app) causalityCommand() *cobra.Command {
	var request service.CausalityRequest
	var readingOf func() (ingest.Options, error)
	var output report.Output
	command := a.command("causality [FILE] --columns A,B", "Test which of two series moves first: columns of a file, or imported series", 0, 1,
		func(ctx context.Context, s *service.Service, args []string) error {
			reading, err := readingOf()
			if err != nil {
				return err
			}
			var result service.Causality
			if len(args) == 0 {
				result, err = s.Causality(ctx, request)
			} else {
				result, err = service.CausalityInFile(ctx, args[0], reading, request)
			}
			if err != nil {
				return err
			}
			return a.showSheet(result, result.Sheet, output)
		})
	flags := command.Flags()
	flags.StringSliceVar(&request.Columns, "columns", nil, "the two series, as `A,B`; A is ordered first in the impulse responses")
	flags.StringSliceVar(&request.Log, "log", nil, "those of the `series` whose logarithm is tested")
	seriesFlags(flags, &request.Options)
	readingOf = readingFlags(flags)
	outputFlags(command, &output)
	refuseZero(command, "lags", "periods")
	return command
}

func (a *app) sentimentCommand() *cobra.Command {
	var request service.SentimentRequest
	var output report.Output
	command := a.command("sentiment RUN", "Make a daily sentiment index of a run's scores, and test it against the price", 1, 1,
		func(ctx context.Context, s *service.Service, args []string) error {
			request.Run = args[0]
			result, err := s.Sentiment(ctx, request)
			if err != nil {
				return err
			}
			return a.showSheet(result, result.Sheet, output)
		})
	flags := command.Flags()
	flags.StringVar(&request.Ticker, "ticker", "", "a stock or commodity (default: all that the run scored)")
	flags.StringVar(&request.Against, "against", "", "an imported `series` or index (default: the subject's own price)")
	seriesFlags(flags, &request.Options)
	outputFlags(command, &output)
	refuseZero(command, "lags", "periods")
	return command
}
