package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tidings/app/service"
)

// undoCommands undoes imports.
func (a *app) undoCommands() []*cobra.Command {
	var yes, trial bool
	var command *cobra.Command
	command = a.command("undo [IMPORT]", "Undo an import, by default the latest, as if it had never happened", 0, 1, func(ctx context.Context, s *service.Service, args []string) (err error) {
		request := service.UndoRequest{Confirmed: yes && !trial}
		for _, arg := range args {
			if request.ID, err = strconv.ParseInt(strings.TrimPrefix(arg, "#"), 10, 64); err != nil || request.ID < 1 {
				return fmt.Errorf("%q is not the number of an import; tidings imports lists them", arg)
			}
		}
		undone, err := s.Undo(ctx, request)
		if err != nil {
			return err
		}
		if yes || trial {
			return a.show(undone, func() { a.printUndoing(a.stdout, undone) })
		}
		a.printUndoing(a.stderr, undone)
		fmt.Fprint(a.stderr, "Undo it? [y/N] ")
		if !agrees(ctx, bufio.NewScanner(command.InOrStdin())) {
			return errors.New("nothing was undone; answer y, or pass --yes")
		}
		if undone, err = s.Undo(ctx, service.UndoRequest{ID: undone.Import.ID, Confirmed: true}); err != nil {
			return err
		}
		return a.show(undone, func() { a.line("Undid import %d.", undone.Import.ID) })
	})
	command.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	command.Flags().BoolVar(&trial, "preview", false, "only say what it would affect")
	return []*cobra.Command{command}
}

func (a *app) printUndoing(out io.Writer, undone service.Undone) {
	im, heading := undone.Import, "Import"
	if undone.Confirmed {
		heading = "Undid import"
	}
	about := []string{strings.TrimSpace(im.Kind + " " + im.Name), time.Unix(im.ImportedAt, 0).Format(time.DateTime)}
	if len(im.Files) > 0 {
		about = append(about, im.Files[0].File)
	}
	if len(im.Files) > 1 {
		about = append(about, fmt.Sprintf("%d files in all", len(im.Files)))
	}
	fmt.Fprintf(out, "%s %d: %s\n", heading, im.ID, strings.Join(about, ", "))
	for _, effect := range undone.Effects {
		fmt.Fprintln(out, " ", a.reader.Text(effect))
	}
}
