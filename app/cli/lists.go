package cli

import "github.com/spf13/cobra"

func (a *app) listCommands() []*cobra.Command { return nil }
