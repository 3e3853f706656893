package cli

import "github.com/spf13/cobra"

// undoCommands lists and undoes imports.
func (a *app) undoCommands() []*cobra.Command {
	return nil
}
