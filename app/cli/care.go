package cli

import "github.com/spf13/cobra"

// careCommands back up, restore and clean a workspace.
func (a *app) careCommands() []*cobra.Command {
	return nil
}
