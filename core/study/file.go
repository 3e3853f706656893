package study

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// locatedError is an error of the TOML decoder that can show its line.
type locatedError interface {
	error
	fmt.Stringer
}

// ReadFile reads a study file: a TOML list of [[run]] tables.
func ReadFile(path string) ([]Spec, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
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
		if err := run.Check(); err != nil {
			return nil, fmt.Errorf("%s, run %d: %w", path, i+1, err)
		}
		if names[run.RunName()] {
			return nil, fmt.Errorf("%s has two runs named %q; give each its own name", path, run.RunName())
		}
		specs, names[run.RunName()] = append(specs, run.Spec), true
	}
	return specs, nil
}
