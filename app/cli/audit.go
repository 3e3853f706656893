package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/market"
)

func (a *app) auditCommands() []*cobra.Command {
	var request service.AuditRequest
	var cutoffs []string
	command := a.command("audit RUN", "Repeat a run or a blend with its future scrambled, and report any earlier value that moves", 1, 1,
		func(ctx context.Context, s *service.Service, args []string) error {
			request.Run = args[0]
			for _, text := range cutoffs {
				date, err := market.ParseDate(text)
				if err != nil {
					return fmt.Errorf("--cutoff: %w", err)
				}
				request.Cutoffs = append(request.Cutoffs, date)
			}
			result, err := s.Audit(ctx, request, a.observer)
			if err != nil {
				return err
			}
			if err = a.show(result, func() { a.audit(result) }); !result.Passed {
				return fmt.Errorf("%q failed the audit: values moved with data that came after them; do not trade on it, and test its plugin with tidings plugins check", result.Run)
			}
			return err
		})
	command.Flags().StringSliceVar(&cutoffs, "cutoff", nil, "the last `date` whose data stays; may be repeated (default: two dates within the run)")
	command.Flags().StringVar(&request.Device, "device", "", "cpu or cuda (default: as the run had it)")
	return []*cobra.Command{command}
}

func (a *app) audit(result service.Audit) {
	spell := func(v *float64) string {
		if v == nil {
			return "none"
		}
		return fmt.Sprintf("%.8g", *v)
	}
	a.markSynthetic(result.Synthetic)
	summary, moves := textTable("Cut-off", "#Values up to it", "#Moved", "#Largest change", "#Later values", "#Moved"), textTable("Cut-off", "Date", "Ticker", "#Was", "#Became")
	for _, c := range result.Cutoffs {
		addRow(&summary, c.Cutoff, c.Values, c.Moved, fmt.Sprintf("%.2g", c.Largest), c.Later, c.LaterMoved)
		for _, move := range c.Moves {
			addRow(&moves, c.Cutoff, move.Date, move.Ticker, spell(move.Was), spell(move.Now))
		}
	}
	a.table(summary)
	if a.line(""); result.Passed {
		a.say("No value of %q moved with the data that came after it.", result.Run)
	} else {
		a.table(moves)
	}
	for _, warning := range result.Warnings {
		a.say("%s", warning)
	}
}
