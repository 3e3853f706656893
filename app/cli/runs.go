package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/study"
)

func (a *app) runsCommand() *cobra.Command {
	var tags []string
	command := a.command("runs", "List, rename, tag, delete and tell apart the finished runs and imported factors", 0, 0,
		func(ctx context.Context, s *service.Service, _ []string) error {
			entries, err := s.History(ctx)
			if err != nil {
				return err
			}
			for _, tag := range tags {
				entries = slices.DeleteFunc(entries, func(e service.Entry) bool { return !slices.Contains(e.Tags, tag) })
			}
			return a.show(entries, func() { a.history(entries) })
		})
	command.Flags().StringSliceVar(&tags, "tag", nil, "list only those with all these tags")
	command.AddCommand(a.renameCommand(), a.tagCommand(), a.deleteCommand(), a.diffCommand())
	return command
}

func (a *app) history(entries []service.Entry) {
	t := textTable("#Id", "When", "Name", "Tags", "Plugin", "Texts", "#Folds", "Device", "Parameters")
	for _, e := range entries {
		id, when, name := "", "", e.Name
		if e.ID > 0 {
			id = fmt.Sprint("#", e.ID)
		}
		if !e.Started.IsZero() {
			when = e.Started.Local().Format("2006-01-02 15:04")
		}
		if e.Deleted {
			name += " (deleted)"
		} else if e.Replaced {
			name += " (replaced)"
		}
		addRow(&t, id, when, marked(name, e.Outdated), strings.Join(e.Tags, ", "), e.Plugin, e.Spec.Texts, e.Folds, e.Device, strings.TrimPrefix(string(e.Params), "null"))
	}
	a.table(t)
	for _, e := range entries {
		if e.Outdated.IsStale() && !e.IsPart() {
			a.line("%s", e.Outdated.Reason)
		}
	}
}

// marked adds to a result's name that it is stale or behind.
func marked(name string, outdated *study.Outdated) string {
	if outdated == nil {
		return name
	}
	return name + " (" + outdated.State + ")"
}

func (a *app) renameCommand() *cobra.Command {
	return a.command("rename OLD NEW", "Rename a run or an imported factor, wherever it is named", 2, 2, func(ctx context.Context, s *service.Service, args []string) error {
		renamed, err := s.Rename(ctx, service.Renaming{From: args[0], To: args[1]})
		if err != nil {
			return err
		}
		return a.show(renamed, func() { a.line("%s is now %s.", renamed.From, renamed.To) })
	})
}

func (a *app) tagCommand() *cobra.Command {
	var remove []string
	command := a.command("tag NAME [TAG]...", "Add or remove tags of a run or an imported factor", 1, many, func(ctx context.Context, s *service.Service, args []string) error {
		tags, err := s.Tag(ctx, service.Tagging{Name: args[0], Add: args[1:], Remove: remove})
		if err != nil {
			return err
		}
		return a.show(tags, func() { a.line("%s: %s", args[0], strings.Join(tags, ", ")) })
	})
	command.Flags().StringSliceVar(&remove, "remove", nil, "tags to take away")
	return command
}

func (a *app) deleteCommand() (command *cobra.Command) {
	var yes bool
	command = a.command("delete NAME...", "Delete runs or imported factors; they still count as tried", 1, many, func(ctx context.Context, s *service.Service, names []string) error {
		if !yes {
			doomed, err := s.Delete(ctx, service.Deletion{Names: names})
			if err != nil {
				return err
			}
			fmt.Fprintf(a.stderr, "Delete %s? They will still count as tried. [y/N] ", strings.Join(doomed.Names, ", "))
			if !agrees(ctx, bufio.NewScanner(command.InOrStdin())) {
				return errors.New("nothing was deleted; answer y, or pass --yes")
			}
		}
		gone, err := s.Delete(ctx, service.Deletion{Names: names, Confirmed: true})
		if err != nil {
			return err
		}
		return a.show(gone, func() { a.line("Deleted %s.", strings.Join(gone.Names, ", ")) })
	})
	command.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	return command
}

// agrees waits for a line, or for Ctrl+C.
func agrees(ctx context.Context, input *bufio.Scanner) bool {
	answered := make(chan bool, 1)
	go func() { answered <- input.Scan() }()
	select {
	case <-answered:
		return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(input.Text())))
	case <-ctx.Done():
		return false
	}
}

func (a *app) diffCommand() *cobra.Command {
	return a.command("diff A B", "Show what differs between two runs, each given by its name or its #ID", 2, 2, func(ctx context.Context, s *service.Service, args []string) error {
		table, err := s.DiffRuns(ctx, service.DiffRequest{A: args[0], B: args[1]})
		if err != nil {
			return err
		}
		return a.show(table, func() { a.table(table) })
	})
}
