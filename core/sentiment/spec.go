// Package sentiment averages a run's scores into a daily index, and sets it against a price.
package sentiment

import (
	"errors"

	"tidings/core/series"
)

// Spec describes an index and its tests. A zero field takes its default.
type Spec struct {
	Run     string `json:"run" toml:"run"`
	Ticker  string `json:"ticker,omitempty" toml:"ticker" doc:"A stock or commodity; by default all that the run scored"`
	Against string `json:"against,omitempty" toml:"against" doc:"An imported series or index, in place of the subject's own price"`
	series.Options
}

// Check finds the mistakes that need no data to see.
func (s Spec) Check() error {
	if s.Run == "" {
		return errors.New("name the run whose scores make the index")
	}
	return s.Options.Check()
}
