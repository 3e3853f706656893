// Package study runs plugins under the rules of time: it makes the samples,
// their targets and the walk-forward folds, and turns scores into a factor.
package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"tidings/core/market"
	"tidings/plugins/sdk"
)

// Model chooses a plugin and how it trains.
type Model struct {
	Plugin   string         `json:"plugin" toml:"plugin"`
	Preset   string         `json:"preset,omitempty" toml:"preset"`
	Params   map[string]any `json:"params,omitempty" toml:"params" doc:"Overrides of the plugin's defaults and preset"`
	Device   string         `json:"device,omitempty" toml:"device" doc:"auto, cpu or cuda"`
	Seed     int64          `json:"seed,omitempty" toml:"seed"`
	MaxTrain int            `json:"max_train,omitempty" toml:"max_train" doc:"The most training samples in a fit; 0 keeps all"`
}

// Spec describes a run. A zero field takes its default or the plugin's choice.
type Spec struct {
	Model
	Name        string `json:"name,omitempty" toml:"name"`
	Texts       string `json:"texts" toml:"texts"`
	TrainTexts  string `json:"train_texts,omitempty" toml:"train_texts" doc:"Another corpus to train on"`
	Start       string `json:"start,omitempty" toml:"-" doc:"The day from which folds count, YYYY-MM-DD"`
	TrainMonths int    `json:"train_months,omitempty" toml:"train_months"`
	TestMonths  int    `json:"test_months,omitempty" toml:"test_months"`
	Target      string `json:"target,omitempty" toml:"target" doc:"label, return, publication or revision"`
	Horizon     int    `json:"horizon,omitempty" toml:"horizon" doc:"Trading days of a return target"`
	Trade       string `json:"trade,omitempty" toml:"trade" doc:"next-close, next-open or same-close"`
	LeadMinutes int    `json:"lead_minutes,omitempty" toml:"lead_minutes" doc:"With same-close: how long before the close text is cut off"`
	Aggregate   string `json:"aggregate,omitempty" toml:"aggregate" doc:"decayed-sum, mean, latest-per-broker or none"`
	Window      int    `json:"window,omitempty" toml:"window" doc:"Calendar days of the aggregation"`

	// The options of a return around publication.
	ClosesBefore int    `json:"closes_before,omitempty" toml:"closes_before" doc:"The close at which the return starts: 1 is the last before the text"`
	ClosesAfter  int    `json:"closes_after,omitempty" toml:"closes_after" doc:"The close at which it ends: 1 is the first after the text"`
	Adjust       string `json:"adjust,omitempty" toml:"adjust" doc:"beta or raw"`
	Index        string `json:"index,omitempty" toml:"index" doc:"An imported index to adjust against, instead of all stocks"`

	TextShare float64 `json:"text_share,omitempty" toml:"text_share" doc:"The share of the texts to keep, chosen by their content"`
	Seeds     []int64 `json:"seeds,omitempty" toml:"seeds" doc:"Fit once with each, and average the scores"`
	Grid      Grid    `json:"grid,omitempty" toml:"grid" doc:"Makes the run a sweep: the values to try, by parameter or option"`
	Choose    string  `json:"choose,omitempty" toml:"choose" doc:"When a sweep chooses its setting: per-fold or once"`
}

// The defaults of a Spec that no plugin chooses.
const (
	DefaultTrainMonths = 12
	DefaultTestMonths  = 3
	DefaultLeadMinutes = 30
	defaultHorizon     = 5
	defaultWindow      = 30
)

// CheckName refuses a name that cannot be shown, or that a run could give to one of its seeds or settings.
func CheckName(name string) error {
	if _, part, _ := strings.Cut(name, "/"); strings.Contains(part, "=") {
		return fmt.Errorf("the name %q has an = after a /, which marks the seeds and settings of a run; choose another --name", name)
	}
	return checkPrintable(name)
}

func checkPrintable(name string) error {
	const longest = 200
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("the name is empty; give one with --name")
	case len([]rune(name)) > longest:
		return fmt.Errorf("a name may have at most %d characters", longest)
	case strings.ContainsFunc(name, func(r rune) bool { return unicode.IsControl(r) || r == unicode.ReplacementChar }):
		return fmt.Errorf("the name %q holds a character that cannot be printed", name)
	}
	return nil
}

func oneOf[T ~string](flag, value string, choices ...T) error {
	if value == "" || slices.Contains(choices, T(value)) {
		return nil
	}
	return fmt.Errorf("--%s %q is not one of %v", flag, value, choices)
}

func within(flag string, value, highest int) error {
	if value < 0 || value > highest {
		return fmt.Errorf("--%s must be between 1 and %d, not %d", flag, highest, value)
	}
	return nil
}

func (m Model) check() error {
	return errors.Join(oneOf("device", m.Device, sdk.DeviceAuto, sdk.DeviceCPU, sdk.DeviceCUDA), within("max-train", m.MaxTrain, 1e9))
}

// Check finds the mistakes that need neither the data nor the plugin to see.
func (s Spec) Check() error { return errors.Join(CheckName(s.RunName()), s.checkOptions()) }

func (s Spec) checkOptions() error {
	var startErr, textsErr, shareErr error
	if s.Start != "" {
		_, startErr = market.ParseDate(s.Start)
	}
	if s.Texts == "" {
		textsErr = errors.New("name the corpus to score with --texts")
	}
	if !(s.TextShare >= 0 && s.TextShare <= 1) {
		shareErr = fmt.Errorf("--text-share must be above 0 and at most 1, not %g", s.TextShare)
	}
	return errors.Join(s.check(), startErr, textsErr, shareErr, s.checkSweep(),
		oneOf("target", s.Target, sdk.LabelTarget, sdk.ReturnTarget, sdk.PublicationTarget, sdk.RevisionTarget), oneOf("adjust", s.Adjust, adjustBeta, adjustRaw),
		within("closes-before", s.ClosesBefore, 250), within("closes-after", s.ClosesAfter, 250),
		oneOf("trade", s.Trade, sdk.NextClose, sdk.NextOpen, sdk.SameClose),
		oneOf("aggregate", s.Aggregate, sdk.DecayedSum, sdk.Mean, sdk.LatestPerBroker, sdk.SameDay),
		within("train-months", s.TrainMonths, 1200), within("test-months", s.TestMonths, 1200),
		within("horizon", s.Horizon, 1000), within("window", s.Window, 3660), within("lead-minutes", s.LeadMinutes, 720))
}

// RunName returns the run's name, which is the plugin's unless one was given.
func (s Spec) RunName() string { return cmp.Or(s.Name, s.Plugin) }

// completed fills the blanks of s from the plan and the defaults.
func (s Spec) completed(plan sdk.Plan) Spec {
	s.Name = s.RunName()
	s.Trade = cmp.Or(s.Trade, string(plan.Trade), string(sdk.NextClose))
	if s.Trade == string(sdk.SameClose) {
		s.LeadMinutes = cmp.Or(s.LeadMinutes, DefaultLeadMinutes)
	}
	s.Aggregate = cmp.Or(s.Aggregate, string(plan.Aggregation.Kind), string(sdk.DecayedSum))
	if s.Aggregate != string(sdk.SameDay) {
		if plan.Aggregation.Kind != sdk.SameDay {
			s.Window = cmp.Or(s.Window, plan.Aggregation.Days)
		}
		s.Window = cmp.Or(s.Window, defaultWindow)
	}
	if s.TrainTexts == s.Texts {
		s.TrainTexts = ""
	}
	if plan.Target.Kind == sdk.NoTarget {
		s.TrainMonths, s.TestMonths = 0, 0
		return s
	}
	s.TrainMonths, s.TestMonths = cmp.Or(s.TrainMonths, DefaultTrainMonths), cmp.Or(s.TestMonths, DefaultTestMonths)
	s.Target = string(s.impliedTarget(plan.Target))
	return s
}

// checkCompleted finds the options that do not suit each other or the plan.
func (s Spec) checkCompleted(plan sdk.Plan) error {
	if err := s.checkOptions(); err != nil {
		return fmt.Errorf("%s asks for what this Tidings cannot do: %w", s.Plugin, err)
	}
	switch {
	case s.LeadMinutes > 0 && s.Trade != string(sdk.SameClose):
		return errors.New("--lead-minutes applies only with --trade same-close")
	case s.Window > 0 && s.Aggregate == string(sdk.SameDay):
		return errors.New("--window does not apply when the aggregation is none; add --aggregate decayed-sum or mean")
	case plan.Target.Kind == sdk.NoTarget && (s.TrainTexts != "" || s.Target != "" || s.shapesPublication() || len(s.Seeds) > 0):
		return fmt.Errorf("%s does not train with these parameters; leave out --train-texts, --seeds, and --target and its options", s.Plugin)
	}
	return s.checkTarget()
}

// seeds lists the seeds of a fold's fits.
func (s Spec) seeds() []int64 {
	if len(s.Seeds) > 0 {
		return s.Seeds
	}
	return []int64{s.Seed}
}
