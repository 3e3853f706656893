package study

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"tidings/core/sentiment"
	"tidings/plugins/sdk"
)

// locatedError is an error of the TOML decoder that can show its line.
type locatedError interface {
	error
	fmt.Stringer
}

// Study is what a study file asks for: its runs in order, then its blends, then its sentiment indices.
type Study struct {
	Runs    []Spec           `json:"runs"`
	Blends  []BlendSpec      `json:"blends"`
	Indices []SentimentIndex `json:"indices"`
}

// SentimentIndex is one that a study asks for.
type SentimentIndex struct{ sentiment.Spec }

// Factors names the factors that the study makes.
func (s Study) Factors() (names []string) {
	for _, run := range s.Runs {
		names = append(names, run.RunName())
	}
	for _, blend := range s.Blends {
		names = append(names, blend.Name)
	}
	return names
}

// Shared is given for all the runs of a study. Texts serves those that name none; the rest, where set, replace the file's.
type Shared struct {
	Texts, Start, Device              string
	TrainMonths, TestMonths, MaxTrain int
	Seed                              int64
}

// Parse reads a study file: TOML lists of [[run]], [[blend]] and [[sentiment]] tables.
func Parse(path string, data []byte, shared Shared) (Study, error) {
	var file struct {
		Run []struct {
			Spec
			StartDate any `toml:"start"` // a TOML date, or one in quotes
		} `toml:"run"`
		Blend     []BlendSpec `toml:"blend"`
		Sentiment []struct {
			sentiment.Spec
			FromDate any `toml:"from"`
			ToDate   any `toml:"to"`
		} `toml:"sentiment"`
	}
	decoder := toml.NewDecoder(strings.NewReader(strings.TrimPrefix(string(data), "\ufeff")))
	if err := decoder.DisallowUnknownFields().Decode(&file); err != nil {
		if located, ok := errors.AsType[locatedError](err); ok {
			return Study{}, fmt.Errorf("%s is not a valid study file:\n%s", path, located.String())
		}
		return Study{}, fmt.Errorf("%s: %w", path, err)
	}
	if len(file.Run) == 0 {
		return Study{}, fmt.Errorf("%s has no [[run]] table", path)
	}
	var s Study
	names := map[string]bool{}
	for i, run := range file.Run {
		run.Start = dateText(run.StartDate)
		spec := shared.over(run.Spec)
		if err := spec.Check(); err != nil {
			return s, fmt.Errorf("%s, run %d: %w", path, i+1, err)
		}
		if names[spec.RunName()] {
			return s, fmt.Errorf("%s has two runs named %q; give each its own name", path, spec.RunName())
		}
		s.Runs, names[spec.RunName()] = append(s.Runs, spec), true
	}
	if shared.Texts != "" && !slices.ContainsFunc(s.Runs, func(s Spec) bool { return s.Texts == shared.Texts }) {
		return s, fmt.Errorf("every run of %s names its own corpus, so --texts would change nothing", path)
	}
	for i, blend := range file.Blend {
		_, err := blend.Completed()
		if missing := slices.IndexFunc(blend.Factors, func(name string) bool { return !names[name] }); missing >= 0 {
			err = fmt.Errorf("%q is neither a run nor an earlier blend of this file", blend.Factors[missing])
		} else if names[blend.Name] {
			err = fmt.Errorf("the name %q is taken; give each run and blend its own", blend.Name)
		}
		if err != nil {
			return s, fmt.Errorf("%s, blend %d: %w", path, i+1, err)
		}
		s.Blends, names[blend.Name] = append(s.Blends, blend), true
	}
	for i, index := range file.Sentiment {
		index.From, index.To = dateText(index.FromDate), dateText(index.ToDate)
		err := index.Check()
		if err == nil && !slices.ContainsFunc(s.Runs, func(run Spec) bool { return run.RunName() == index.Run }) {
			err = fmt.Errorf("%q is not a run of this file", index.Run)
		}
		if err != nil {
			return s, fmt.Errorf("%s, sentiment %d: %w", path, i+1, err)
		}
		s.Indices = append(s.Indices, SentimentIndex{index.Spec})
	}
	return s, nil
}

func dateText(date any) string {
	if date == nil {
		return ""
	}
	return fmt.Sprint(date)
}

func (shared Shared) over(s Spec) Spec {
	s.Texts, s.Start, s.Device = cmp.Or(s.Texts, shared.Texts), cmp.Or(shared.Start, s.Start), cmp.Or(shared.Device, s.Device)
	s.TrainMonths, s.TestMonths = cmp.Or(shared.TrainMonths, s.TrainMonths), cmp.Or(shared.TestMonths, s.TestMonths)
	s.MaxTrain, s.Seed = cmp.Or(shared.MaxTrain, s.MaxTrain), cmp.Or(shared.Seed, s.Seed)
	return s
}

// SetParams gives each parameter to the runs whose plugin has it, and refuses one that no run takes.
func (s Study) SetParams(params map[string]any, plugins []sdk.Description) error {
	for _, key := range slices.Sorted(maps.Keys(params)) {
		taken := false
		for i, run := range s.Runs {
			if slices.ContainsFunc(plugins, func(p sdk.Description) bool { return p.Name == run.Plugin && hasParam(p, key) }) {
				if taken = true; run.Params == nil {
					s.Runs[i].Params = map[string]any{}
				}
				s.Runs[i].Params[key] = params[key]
			}
		}
		if !taken {
			return fmt.Errorf("no plugin of this study has a parameter %q; tidings plugins NAME lists a plugin's", key)
		}
	}
	return nil
}

// Rename gives a name to the study's sole blend or sole run, and puts it before the name of each other factor.
func (s Study) Rename(name string) error {
	blends := slices.Clone(s.Blends) // under their old names
	renamed := func(old string) string {
		if len(s.Runs) == 1 || len(blends) == 1 && old == blends[0].Name {
			return name
		}
		return name + "-" + old
	}
	var errs []error
	for i, run := range s.Runs {
		s.Runs[i].Name = renamed(run.RunName())
		errs = append(errs, CheckName(s.Runs[i].Name))
	}
	for i, blend := range s.Blends {
		for j, member := range blend.Factors {
			blend.Factors[j] = renamed(member)
		}
		s.Blends[i].Name = renamed(blend.Name)
		errs = append(errs, CheckName(s.Blends[i].Name))
	}
	for i, index := range s.Indices {
		s.Indices[i].Run = renamed(index.Run)
	}
	return cmp.Or(errs...)
}
