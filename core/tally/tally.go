// Package tally counts what a computation left out, by reason.
package tally

import (
	"fmt"
	"slices"
	"strings"
)

// Count is how often one reason applied.
type Count struct {
	Reason string `json:"reason"`
	Count  int    `json:"count"`
}

// Counts lists the reasons in order of first appearance.
type Counts []Count

// Add counts a reason n more times.
func (c *Counts) Add(reason string, n int) {
	if i := slices.IndexFunc(*c, func(count Count) bool { return count.Reason == reason }); i >= 0 {
		(*c)[i].Count += n
	} else if n > 0 {
		*c = append(*c, Count{reason, n})
	}
}

// Of returns how often a reason applied.
func (c Counts) Of(reason string) int {
	if i := slices.IndexFunc(c, func(count Count) bool { return count.Reason == reason }); i >= 0 {
		return c[i].Count
	}
	return 0
}

// String lists the counts in a sentence.
func (c Counts) String() string {
	if len(c) == 0 {
		return "nothing"
	}
	parts := make([]string, len(c))
	for i, count := range c {
		parts[i] = fmt.Sprintf("%d %s", count.Count, count.Reason)
	}
	return strings.Join(parts, ", ")
}
