package cli

import "github.com/spf13/cobra"

func (a *app) drillCommands() []*cobra.Command { return nil }
