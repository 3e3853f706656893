package cli

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/spf13/pflag"

	"tidings/core/study"
)

// gridFlag reads each --grid KEY=A,B,C into a grid. Values that hold commas go in a JSON list.
type gridFlag struct{ grid *study.Grid }

func (gridFlag) String() string { return "" }

func (gridFlag) Type() string { return "grid" }

func (g gridFlag) Set(given string) error {
	key, list, _ := strings.Cut(given, "=")
	if key == "" || list == "" {
		return errors.New("it should look like KEY=A,B,C")
	}
	if *g.grid == nil {
		*g.grid = study.Grid{}
	}
	var values []any
	if json.Unmarshal([]byte(list), &values) != nil {
		for value := range strings.SplitSeq(list, ",") {
			values = append(values, strings.TrimSpace(value))
		}
	}
	(*g.grid)[key] = append((*g.grid)[key], values...)
	return nil
}

func sweepFlags(flags *pflag.FlagSet, spec *study.Spec) {
	flags.Var(gridFlag{&spec.Grid}, "grid", "sweep over `KEY=A,B,C`: a parameter, or one of "+strings.Join(study.GridOptions(), ", "))
	flags.StringVar(&spec.Choose, "choose", "", "when a sweep chooses its setting: per-fold or once (default per-fold)")
	flags.Int64SliceVar(&spec.Seeds, "seeds", nil, "fit once with each of these `seeds`, and average the scores")
}
