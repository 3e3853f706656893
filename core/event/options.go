package event

import (
	"cmp"
	"errors"
)

// Options shape the study and the regressions. A zero field takes its default.
type Options struct {
	Before   int     `json:"before,omitempty" doc:"Trading days shown before an event"`
	After    int     `json:"after,omitempty" doc:"Trading days shown after an event"`
	Tail     float64 `json:"tail,omitempty" doc:"The share of scores that are high events, and the share that are low"`
	Lags     int     `json:"lags,omitempty" doc:"Trading days of past scores and returns in the regressions"`
	BetaDays int     `json:"beta_days,omitempty" doc:"Trading days from which a beta is estimated"`
	Seed     uint64  `json:"seed,omitempty" doc:"Of the placebo's dates"`
}

// The defaults of Options.
const (
	DefaultBefore   = 10
	DefaultAfter    = 20
	DefaultTail     = 0.2
	DefaultLags     = 5
	DefaultBetaDays = 120
	DefaultSeed     = 1
)

// Completed checks the options and fills in the defaults.
func (o Options) Completed() (Options, error) {
	o.Before, o.After = cmp.Or(o.Before, DefaultBefore), cmp.Or(o.After, DefaultAfter)
	o.Tail, o.Lags = cmp.Or(o.Tail, DefaultTail), cmp.Or(o.Lags, DefaultLags)
	o.BetaDays, o.Seed = cmp.Or(o.BetaDays, DefaultBetaDays), cmp.Or(o.Seed, DefaultSeed)
	switch {
	case o.Before < 1 || o.Before > 120:
		return o, errors.New("--before must be between 1 and 120 trading days")
	case o.After < 2 || o.After > 120:
		return o, errors.New("--after must be between 2 and 120 trading days")
	case !(o.Tail > 0 && o.Tail <= 0.5):
		return o, errors.New("--tail is a share of the scores above 0 and up to 0.5; write 0.2 for 20%")
	case o.Lags < 2 || o.Lags > 20:
		return o, errors.New("--lags must be between 2 and 20 trading days")
	case o.BetaDays < 20 || o.BetaDays > 1000:
		return o, errors.New("--beta-days must be between 20 and 1000 trading days")
	}
	return o, nil
}

// fewestBetaDays is how many of a beta's days must have returns.
func (o Options) fewestBetaDays() int { return o.BetaDays / 2 }
