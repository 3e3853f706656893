package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"tidings/core/figure"
	"tidings/core/locale"
)

// readerFlags adds the flags that say how results should read.
func (a *app) readerFlags(root *cobra.Command) {
	flags, r := root.PersistentFlags(), &a.reader
	flags.StringVar((*string)(&r.Language), "lang", cmp.Or(os.Getenv("TIDINGS_LANG"), string(locale.English)), "the `language` of tables, reports and errors: en or zh")
	flags.StringVar((*string)(&r.Rising), "rising", "", "the `colour` of a rise in charts: red or green (default red in cn, green in us)")
	root.PersistentPreRunE = func(*cobra.Command, []string) error {
		if r.Language != locale.English && r.Language != locale.Chinese {
			return fmt.Errorf("there is no language %q; set --lang or TIDINGS_LANG to en or zh", r.Language)
		}
		if r.Rising != "" && r.Rising != locale.Red && r.Rising != locale.Green {
			return fmt.Errorf("--rising %q should be red or green", r.Rising)
		}
		return nil
	}
}

// look gives a sheet the reader's language and colours. Call it once on a sheet, just before printing or writing it.
func (a *app) look(s figure.Sheet) figure.Sheet {
	reader, err := a.ownReader() // the command may have named a run since it began
	if err != nil {
		reader = a.reader
	}
	return locale.Adapt(reader, s)
}
