package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/ingest"
	"tidings/core/synth"
)

func (a *app) commentaryCommand() *cobra.Command {
	config := synth.DemoCommentary()
	var readingOf func() (ingest.Options, error)
	var ticker string
	command := a.command("commentary PRICES --ticker T", "Import one commodity's prices, and generate commentary with a planted lead against them", 1, 1,
		func(ctx context.Context, s *service.Service, args []string) error {
			reading, err := readingOf()
			if err != nil {
				return err
			}
			reading.Ticker = ticker
			report, err := s.GenerateCommentary(ctx, args[0], reading, config)
			if err != nil {
				return err
			}
			overview, err := s.Overview(ctx)
			if err != nil {
				return err
			}
			return a.show(overview, func() {
				a.importReport(report)
				a.markSynthetic(true)
				a.line("generated the corpus %s in %s", service.DemoCommentary, a.dir)
			})
		})
	command.PreRun = a.besideDefault("demo-commentary")
	flags := command.Flags()
	flags.StringVar(&ticker, "ticker", "", "the security of a file without a ticker column, such as CU.SHF")
	flags.Float64Var(&config.Lead, "lead", config.Lead, "the correlation of a day's mood with the next day's return; 0 is pure noise")
	flags.IntVar(&config.PerDay, "per-day", config.PerDay, "texts for each trading day")
	flags.Uint64Var(&config.Seed, "seed", config.Seed, "the random seed")
	readingOf = readingFlags(flags)
	return command
}
