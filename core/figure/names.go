package figure

import (
	"slices"
	"strings"

	"tidings/core/study"
)

// runNames lists the words of a run that a translation must keep: its plugin, and its sweep's options and values.
func runNames(r study.Record) []string {
	names := []string{r.Plugin}
	if r.Sweep != nil {
		names = append(names, r.Sweep.Keys...)
		for _, setting := range r.Sweep.Settings {
			names = append(names, setting.Values...)
		}
	}
	return names
}

// classifierNames lists a classifier's plugin, its classes and the sources of its texts.
func classifierNames(c study.Classification) []string {
	names := slices.Concat([]string{c.Plugin}, c.ClassNames())
	for _, source := range c.Test.BySource {
		if !strings.HasPrefix(source.Name, "(") { // the row for the rest is ours
			names = append(names, oneLine(source.Name))
		}
	}
	return names
}
