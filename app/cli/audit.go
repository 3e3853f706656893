package cli

import "github.com/spf13/cobra"

// auditCommands check plugins.
func (a *app) auditCommands() []*cobra.Command {
	return nil
}
