package study

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Grid lists, for plugin parameters and options of the run, the values that a sweep tries in every combination.
type Grid map[string][]any

// When a sweep chooses its setting.
const (
	ChoosePerFold = "per-fold"
	ChooseOnce    = "once"
)

// maxVariants is the most settings times seeds in one run.
const maxVariants = 200

// paramPrefix marks a key of a Grid as a plugin's parameter, where an option has the same name.
const paramPrefix = "param:"

// gridOptions points at the options of s that a sweep may vary. The others would
// move the folds or the trade, and so leave nothing to compare.
func (s *Spec) gridOptions() map[string]any {
	return map[string]any{
		"preset": &s.Preset, "max_train": &s.MaxTrain, "text_share": &s.TextShare, "aggregate": &s.Aggregate, "window": &s.Window,
		"target": &s.Target, "horizon": &s.Horizon, "closes_before": &s.ClosesBefore, "closes_after": &s.ClosesAfter, "adjust": &s.Adjust, "index": &s.Index,
	}
}

// GridOptions names the options of a run that a sweep may vary.
func GridOptions() []string { return slices.Sorted(maps.Keys(new(Spec).gridOptions())) }

// checkSweep finds the mistakes in the grid and the seeds, without listing the settings.
func (s Spec) checkSweep() error {
	switch {
	case s.Choose != "" && len(s.Grid) == 0:
		return errors.New("--choose applies only with --grid")
	case s.Seed != 0 && len(s.Seeds) > 0:
		return errors.New("give --seed or --seeds, not both")
	case hasRepeat(s.Seeds):
		return fmt.Errorf("--seeds %v names a seed twice", s.Seeds)
	}
	variants := float64(max(len(s.Seeds), 1))
	for _, key := range slices.Sorted(maps.Keys(s.Grid)) {
		if err := checkAxis(key, s.Grid[key]); err != nil {
			return err
		}
		variants *= float64(len(s.Grid[key]))
	}
	if variants > maxVariants {
		return fmt.Errorf("the settings times the seeds make %.0f models in each fold, and a run takes at most %d; try fewer values, or one sweep for each question", variants, maxVariants)
	}
	return oneOf("choose", s.Choose, ChoosePerFold, ChooseOnce)
}

func checkAxis(key string, values []any) error {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = valueText(value)
	}
	switch {
	case key == "seed" || key == "seeds":
		return errors.New("a seed is never chosen; list the seeds with --seeds, and their scores are averaged")
	case slices.Contains([]string{"plugin", "texts", "train_texts", "start", "train_months", "test_months", "trade", "lead_minutes", "device"}, optionName(key)):
		return fmt.Errorf("a sweep cannot vary %s, since its settings share their texts, folds and trades; make separate runs and compare them", key)
	case len(values) == 0:
		return fmt.Errorf("the grid gives %s no values", key)
	case hasRepeat(texts):
		return fmt.Errorf("the grid gives %s the same value twice", key)
	}
	return nil
}

func hasRepeat[T int64 | string](list []T) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(list)))) < len(list)
}

// optionName lets a grid spell an option as its flag does.
func optionName(key string) string { return strings.ReplaceAll(key, "-", "_") }

// valueText writes a value as a command line would give it.
func valueText(value any) string {
	if text, isText := value.(string); isText {
		return text
	}
	encoded, err := json.Marshal(value)
	if err != nil {
		return fmt.Sprint(value) // such as TOML's nan, which no option accepts
	}
	return string(encoded)
}

// variant is one combination of a grid's values, as a run of its own.
type variant struct {
	spec   Spec
	values []string // by key, in order
	label  string
}

// variants lists the combinations. The keys are in alphabetical order, and the last varies fastest.
func (s Spec) variants() ([]variant, error) {
	base := s
	base.Grid, base.Choose = nil, ""
	variants := []variant{{spec: base}}
	for _, key := range slices.Sorted(maps.Keys(s.Grid)) {
		var wider []variant
		for _, v := range variants {
			for _, value := range s.Grid[key] {
				next := variant{v.spec, append(slices.Clone(v.values), valueText(value)), strings.TrimSpace(v.label + " " + key + "=" + valueText(value))}
				if err := next.spec.set(key, value); err != nil {
					return nil, err
				}
				next.spec.Name = s.RunName() + "/" + next.label
				wider = append(wider, next)
			}
		}
		variants = wider
	}
	return variants, nil
}

// set gives a value to the option of that name, or else to the plugin's parameter.
func (s *Spec) set(key string, value any) error {
	text := valueText(value)
	switch option := s.gridOptions()[optionName(key)].(type) {
	case nil:
		params := map[string]any{}
		maps.Copy(params, s.Params)
		params[strings.TrimPrefix(key, paramPrefix)], s.Params = value, params
	case *string:
		*option = text
	default:
		var number float64 // zero would stand for the default, which is "all" only for the cap
		if json.Unmarshal([]byte(text), option) != nil || json.Unmarshal([]byte(text), &number) != nil || number == 0 && option != &s.MaxTrain {
			return fmt.Errorf("the grid's %s=%s is not a value that --%s takes", key, text, strings.ReplaceAll(key, "_", "-"))
		}
	}
	return nil
}
