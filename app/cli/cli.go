// Package cli is the command line. It links no window toolkit.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/host"
	"tidings/core/locale"
	"tidings/core/notice"
	"tidings/core/study"
)

// app holds what every command shares.
type app struct {
	dir    string
	asJSON bool
	reader locale.Reader
	stdout io.Writer
	stderr io.Writer
	// ownReader returns reader with the open workspace's names and market.
	ownReader func() (locale.Reader, error)
}

// Main runs a command line and returns its exit status.
func Main(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a := &app{stdout: stdout, stderr: stderr}
	root := &cobra.Command{
		Use:           "tidings",
		Short:         "Turn dated financial text into factors, and test them without look-ahead",
		Version:       study.Version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().StringVarP(&a.dir, "workspace", "w", service.DefaultDir(), "the workspace `folder`, created on first use")
	root.PersistentFlags().BoolVar(&a.asJSON, "json", false, "print one JSON value; progress goes to standard error")
	a.readerFlags(root)
	root.AddCommand(slices.Concat(a.dataCommands(), a.runCommands(), a.drillCommands(), a.listCommands(),
		a.undoCommands(), a.careCommands(), a.auditCommands())...)
	root.AddCommand(
		a.classifyCommand(), a.classifiersCommand(), a.reviewCommand(), a.correctCommand(),
		a.evaluateCommand(), a.compareCommand(), a.comparisonsCommand(), a.backtestCommand(), a.eventsCommand(), a.reportCommand(),
		a.findingsCommand(), a.explainCommand(), a.mapCommand(), a.sensitivityCommand(), a.seedsCommand(), a.studiesCommand(),
		a.sentimentCommand(), a.causalityCommand(),
		a.blendCommand(), a.lockCommand(), a.unlockCommand(), a.rulesCommand(),
		a.demoCommand(), a.doctorCommand(), a.serveCommand())
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(notice.To(ctx, func(text string) { fmt.Fprintln(stderr, "tidings:", a.reader.Text(text)) }))
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "tidings:", a.reader.Text("interrupted; repeat the command to resume"))
		return 130
	default:
		fmt.Fprintln(stderr, "tidings:", a.reader.Text(err.Error()))
		return 1
	}
}

// action is the body of a command that works on the workspace.
type action func(ctx context.Context, s *service.Service, args []string) error

// command makes a command that takes from fewest to most arguments.
func (a *app) command(use, short string, fewest, most int, body action) *cobra.Command {
	return &cobra.Command{
		Use:   use,
		Short: short,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) < fewest || len(args) > most {
				return fmt.Errorf("usage: %s %s; see %s --help", command.Parent().CommandPath(), use, command.CommandPath())
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			s, err := service.Open(command.Context(), a.dir, host.Default())
			if err != nil {
				return err
			}
			a.ownReader = func() (locale.Reader, error) { return s.Reader(command.Context(), a.reader.Language, a.reader.Rising) }
			if a.reader, err = a.ownReader(); err == nil {
				err = body(command.Context(), s, args)
			}
			return errors.Join(err, s.Close())
		},
	}
}

// many stands for no limit on a command's arguments.
const many = 1 << 30

// show prints value as JSON if that was asked for, and otherwise calls text.
func (a *app) show(value any, text func()) error {
	if !a.asJSON {
		text()
		return nil
	}
	encoder := json.NewEncoder(a.stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// pairs reads repeated KEY=VALUE flags.
func pairs(flag string, given []string) (map[string]string, error) {
	values := map[string]string{}
	for _, pair := range given {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, fmt.Errorf("--%s %q should look like KEY=VALUE", flag, pair)
		}
		values[key] = value
	}
	return values, nil
}
