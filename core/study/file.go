package study

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// locatedError is an error of the TOML decoder that can show its line.
type locatedError interface {
	error
	fmt.Stringer
}

// Shared is given for all the runs of a study. Texts serves those that name none; the rest, where set, replace the file's.
type Shared struct {
	Texts, Start            string
	TrainMonths, TestMonths int
	Params                  map[string]any
}

// Parse reads a study file: a TOML list of [[run]] tables.
func Parse(path string, data []byte, shared Shared) ([]Spec, error) {
	var file struct {
		Run []struct {
			Spec
			StartDate any `toml:"start"` // a TOML date, or one in quotes
		} `toml:"run"`
	}
	decoder := toml.NewDecoder(strings.NewReader(strings.TrimPrefix(string(data), "\ufeff")))
	if err := decoder.DisallowUnknownFields().Decode(&file); err != nil {
		if located, ok := errors.AsType[locatedError](err); ok {
			return nil, fmt.Errorf("%s is not a valid study file:\n%s", path, located.String())
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(file.Run) == 0 {
		return nil, fmt.Errorf("%s has no [[run]] table", path)
	}
	var specs []Spec
	names := map[string]bool{}
	for i, run := range file.Run {
		if run.StartDate != nil {
			run.Start = fmt.Sprint(run.StartDate)
		}
		run.Texts, run.Start = cmp.Or(run.Texts, shared.Texts), cmp.Or(shared.Start, run.Start)
		run.TrainMonths, run.TestMonths = cmp.Or(shared.TrainMonths, run.TrainMonths), cmp.Or(shared.TestMonths, run.TestMonths)
		if run.Params == nil {
			run.Params = maps.Clone(shared.Params)
		}
		maps.Copy(run.Params, shared.Params)
		if err := run.Check(); err != nil {
			return nil, fmt.Errorf("%s, run %d: %w", path, i+1, err)
		}
		if names[run.RunName()] {
			return nil, fmt.Errorf("%s has two runs named %q; give each its own name", path, run.RunName())
		}
		specs, names[run.RunName()] = append(specs, run.Spec), true
	}
	if shared.Texts != "" && !slices.ContainsFunc(specs, func(s Spec) bool { return s.Texts == shared.Texts }) {
		return nil, fmt.Errorf("every run of %s names its own corpus, so --texts would change nothing", path)
	}
	return specs, nil
}
