package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/locale"
	"tidings/core/store"
)

// careCommands back up, restore and clean a workspace.
func (a *app) careCommands() []*cobra.Command {
	return []*cobra.Command{a.backupCommand(), a.restoreCommand(), a.cleanCommand()}
}

// ofExisting keeps a command from creating the workspace that a mistyped -w names.
func (a *app) ofExisting(command *cobra.Command) *cobra.Command {
	command.PreRunE = func(*cobra.Command, []string) error { return service.CheckWorkspace(a.dir) }
	return command
}

func (a *app) backupCommand() *cobra.Command {
	return a.ofExisting(a.command("backup FILE", "Save the workspace and its models in one verified zip file, also while it is in use", 1, 1,
		func(ctx context.Context, s *service.Service, args []string) error {
			backup, err := s.Backup(ctx, args[0])
			if err != nil {
				return err
			}
			return a.show(backup, func() { a.line("%s", a.reader.Text(backup.Summary)) })
		}))
}

func (a *app) restoreCommand() *cobra.Command {
	command := a.command("restore FILE [FOLDER]", "Make a new workspace of a backup, in FOLDER or that of -w", 1, 2, nil)
	command.RunE = func(command *cobra.Command, args []string) error { // there is no workspace to open yet
		dir, err := service.Restore(command.Context(), args[0], append(args, a.dir)[1])
		if err != nil {
			return err
		}
		return a.show(map[string]string{"dir": dir}, func() { a.say("Restored and verified the workspace %s.", dir) })
	}
	return command
}

func (a *app) cleanCommand() *cobra.Command {
	var options store.CleanOptions
	command := a.command("clean", "Remove the models, scores, caches and leftovers that nothing needs", 0, 0,
		func(ctx context.Context, s *service.Service, _ []string) error {
			cleaning, err := s.Clean(ctx, options)
			if err != nil {
				return err
			}
			return a.show(cleaning, func() {
				cleaning = locale.Adapt(a.reader, cleaning)
				a.table(cleaning.Table)
				fmt.Fprintln(a.stdout, cleaning.Summary)
			})
		})
	command.Flags().BoolVarP(&options.DryRun, "dry-run", "n", false, "only say what would go")
	command.Flags().BoolVar(&options.Unfinished, "unfinished", false, "also remove the work of runs that were cut short, which then start afresh")
	return a.ofExisting(command)
}
