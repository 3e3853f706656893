package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"tidings/core/figure"
	"tidings/core/report"
)

const sheetOutput = "a .pdf, .html or .xlsx `file`; a .png, .svg or .csv file for one chart; or a folder for every chart"

// outputFlags binds the flags that save a sheet or its charts, and checks them before anything is computed.
func outputFlags(command *cobra.Command, o *report.Output) {
	flags := command.Flags()
	flags.StringVarP(&o.Path, "output", "o", "", sheetOutput)
	flags.StringVar(&o.Chart, "chart", "", "save only the chart with this `id`; an unknown one lists them")
	flags.IntVar(&o.Size.Width, "width", 0, fmt.Sprintf("a chart's width in `pixels` (default %d)", report.DefaultWidth))
	flags.IntVar(&o.Size.Height, "height", 0, "a chart's height in `pixels` (default: what it needs)")
	flags.IntVar(&o.Size.DPI, "dpi", 0, fmt.Sprintf("a chart's dots per inch (default %d)", report.DefaultDPI))
	run := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		if *o != (report.Output{}) {
			if err := o.Check(); err != nil {
				return err
			}
		}
		return run(command, args)
	}
}

// save writes a sheet in the reader's language, if that was asked for.
func (a *app) save(o report.Output, s figure.Sheet) (files []string, err error) {
	if o.Path == "" {
		return []string{}, nil
	}
	return o.Write(a.look(s))
}

// present saves a sheet if that was asked for, and prints it; or, as JSON, what value makes of the files written.
func (a *app) present(o report.Output, s figure.Sheet, value func(files []string) any) error {
	files, err := a.save(o, s)
	if err != nil {
		return err
	}
	return a.show(value(files), func() {
		a.sheet(s)
		a.wrote(files)
	})
}
