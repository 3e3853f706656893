package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/evaluate"
	"tidings/core/event"
	"tidings/core/report"
)

func (a *app) eventsCommand() *cobra.Command {
	var request service.EventsRequest
	var sample evaluate.Options
	var output report.Output
	command := a.command("events FACTOR", "Show when returns move around a score: an event study and two regressions", 1, 1,
		func(ctx context.Context, s *service.Service, args []string) error {
			request.Factor, request.Universe, request.NewDays, request.From, request.To = args[0], sample.Universe, sample.NewDays, sample.From, sample.To
			result, err := s.Events(ctx, request)
			if err != nil {
				return err
			}
			return a.present(output, result.Sheet, func(files []string) any {
				return struct {
					service.Events
					Files []string `json:"files"`
				}{result, files}
			})
		})
	flags := command.Flags()
	sampleFlags(flags, &sample)
	flags.StringVar(&request.Benchmark, "benchmark", "", "an imported `index` as the market (default: the universe in equal weights)")
	flags.IntVar(&request.Before, "before", event.DefaultBefore, "trading days shown before an event")
	flags.IntVar(&request.After, "after", event.DefaultAfter, "trading days shown after an event")
	flags.Float64Var(&request.Tail, "tail", event.DefaultTail, "the share of scores that are high events, and the share that are low")
	flags.IntVar(&request.Lags, "lags", event.DefaultLags, "trading days of past scores and returns in the regressions")
	flags.IntVar(&request.BetaDays, "beta-days", event.DefaultBetaDays, "trading days from which a beta is estimated")
	flags.Uint64Var(&request.Seed, "seed", event.DefaultSeed, "the seed of the placebo's dates")
	outputFlags(command, &output)
	refuseZero(command, "before", "after", "tail", "lags", "beta-days", "seed")
	return command
}
