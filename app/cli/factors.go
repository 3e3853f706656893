package cli

import (
	"context"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/study"
)

func (a *app) blendCommand() *cobra.Command {
	var spec study.BlendSpec
	command := a.command("blend FACTOR FACTOR... --name NAME", "Store the weighted mean of standardised factors as a factor", 2, many,
		func(ctx context.Context, s *service.Service, args []string) error {
			spec.Factors = args
			record, err := s.Blend(ctx, spec)
			if err != nil {
				return err
			}
			return a.show(record, func() { a.runRecord(record) })
		})
	command.Flags().StringVar(&spec.Name, "name", "", "the name of the new factor")
	command.Flags().Float64SliceVar(&spec.Weights, "weights", nil, "one for each factor, as in 2,1,-1 (default: equal)")
	return command
}

func (a *app) lockCommand() *cobra.Command {
	return a.command("lock DATE", "Keep the days from a date on out of every test", 1, 1, func(ctx context.Context, s *service.Service, args []string) error {
		lock, err := s.Lock(ctx, args[0])
		if err != nil {
			return err
		}
		return a.show(lock, func() {
			a.line("The period from %s is locked. tidings unlock opens it, and later results will say when.", lock.From)
		})
	})
}

func (a *app) unlockCommand() *cobra.Command {
	return a.command("unlock", "Open the locked period", 0, 0, func(ctx context.Context, s *service.Service, _ []string) error {
		lock, err := s.Unlock(ctx)
		if err != nil {
			return err
		}
		return a.show(lock, func() { a.line("The period from %s is open. Test it alone with --from %[1]s.", lock.From) })
	})
}
