package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/evaluate"
	"tidings/core/report"
)

func (a *app) comparisonsCommand() *cobra.Command {
	command := a.command("comparisons", "List the saved comparisons", 0, 0, func(ctx context.Context, s *service.Service, _ []string) error {
		saved, err := s.Comparisons(ctx)
		if err != nil {
			return err
		}
		return a.show(saved, func() {
			table := textTable("Name", "Factors")
			table.Verbatim = []int{0, 1}
			for _, c := range saved {
				addRow(&table, c.Name, strings.Join(c.Request.Factors, ", "))
			}
			a.table(table)
		})
	})
	forget := a.command("delete NAME", "Forget a saved comparison", 1, 1, func(ctx context.Context, s *service.Service, args []string) error {
		if err := s.DeleteComparison(ctx, args[0]); err != nil {
			return err
		}
		return a.show(map[string]string{"deleted": args[0]}, func() { a.line("deleted %s", args[0]) })
	})
	command.AddCommand(a.saveComparisonCommand(), a.showComparisonCommand(), forget)
	return command
}

func (a *app) saveComparisonCommand() *cobra.Command {
	options := evaluate.Options{Full: true}
	command := a.command("save NAME FACTOR...", "Save a choice of factors and settings", 2, many, func(ctx context.Context, s *service.Service, args []string) error {
		saved, err := s.SaveComparison(ctx, service.SavedComparison{Name: args[0], Request: service.CompareRequest{Factors: args[1:], Options: options}})
		if err != nil {
			return err
		}
		return a.show(saved, func() { a.line("saved %s", saved.Name) })
	})
	testFlags(command, &options)
	portfolioFlags(command.Flags(), &options.Trading)
	return command
}

func (a *app) showComparisonCommand() *cobra.Command {
	var output report.Output
	command := a.command("show NAME", "Run a saved comparison on the present data", 1, 1, func(ctx context.Context, s *service.Service, args []string) error {
		saved, err := s.SavedComparison(ctx, args[0])
		if err != nil {
			return err
		}
		c, err := s.Compare(ctx, saved.Request)
		if err != nil {
			return err
		}
		return a.present(output, c.Sheet, func(files []string) any { return written{c, files} })
	})
	outputFlags(command, &output)
	return command
}
