package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tidings/app/scaffold"
	"tidings/core/host"
	"tidings/core/plugintest"
	"tidings/core/study"
)

// authorCommand makes a command of one argument that opens no workspace.
func (a *app) authorCommand(use, short string, body func(command *cobra.Command, arg string) error) *cobra.Command {
	command := a.command(use, short, 1, 1, nil)
	command.RunE = func(command *cobra.Command, args []string) error { return body(command, args[0]) }
	return command
}

func (a *app) newPluginCommand() *cobra.Command {
	var dir string
	var python bool
	command := a.authorCommand("new NAME", "Start a plugin of your own, in Go or Python", func(command *cobra.Command, name string) error {
		for _, listing := range host.Default().List(command.Context()) {
			if listing.Name == name && dir == "" {
				return fmt.Errorf("%s already serves a plugin named %q; choose another name, or name a folder with -o to go on", listing.Path, name)
			}
		}
		dir, language := cmp.Or(dir, "tidings-plugin-"+name), scaffold.Go
		if python {
			language = scaffold.Python
		}
		if err := scaffold.Write(dir, name, language); err != nil {
			return err
		}
		return a.show(struct {
			Dir string `json:"dir"`
		}{dir}, func() {
			a.line("wrote a working plugin to %s; its README.md says how to build, check and install it", dir)
		})
	})
	command.Flags().StringVarP(&dir, "output", "o", "", "the new `folder` (default tidings-plugin-NAME)")
	command.Flags().BoolVar(&python, "python", false, "write it in Python")
	return command
}

func (a *app) checkPluginCommand() *cobra.Command {
	var choice study.Model
	var finish func(plugin string) error
	command := a.authorCommand("check NAME|PATH", "Test a plugin for the contract, on generated data", func(command *cobra.Command, target string) error {
		if err := finish(target); err != nil {
			return err
		}
		reports, err := plugintest.Tester{Host: host.Default(), Log: a.observer(target).Log}.Test(command.Context(), choice)
		if err != nil {
			return err
		}
		err = a.show(reports, func() {
			for _, report := range reports {
				a.contractReport(report)
			}
		})
		if i := slices.IndexFunc(reports, func(r plugintest.Report) bool { return r.Failures() != nil }); i >= 0 {
			return fmt.Errorf("%s failed: %s", reports[i].Plugin, strings.Join(reports[i].Failures(), ", "))
		}
		return err
	})
	finish = modelFlags(command.Flags(), &choice)
	command.Flag("device").Usage = "cpu or cuda; only the CPU has to repeat its results (default cpu)"
	return command
}

func (a *app) contractReport(report plugintest.Report) {
	const layout = "%-7s  %-13s  %s"
	a.line("%s, served by %s", report.Plugin, report.Path)
	for _, result := range report.Results {
		if result.Status != plugintest.Failed {
			a.line(layout, result.Status, result.Check, result.Detail)
			continue
		}
		a.line(layout, "FAILED", result.Check, result.Detail)
		a.line(layout, "", "", result.Remedy)
	}
}
