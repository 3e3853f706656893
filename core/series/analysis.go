package series

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tidings/core/econ"
	"tidings/core/market"
	"tidings/core/tally"
)

// Options say which periods to test, and how. A zero field takes its default.
type Options struct {
	econ.CausalityOptions
	Gaps string `json:"gaps,omitempty" toml:"gaps" doc:"refuse, drop or carry"`
	From string `json:"from,omitempty" toml:"-" doc:"YYYY-MM-DD"`
	To   string `json:"to,omitempty" toml:"-"`
}

// Check finds the mistakes that need no data to see.
func (o Options) Check() error {
	if !slices.Contains([]string{"", Refuse, Drop, Carry}, o.Gaps) {
		return fmt.Errorf("--gaps %q is not one of refuse, drop and carry", o.Gaps)
	}
	for _, date := range []string{o.From, o.To} {
		if _, err := market.ParseDate(date); date != "" && err != nil {
			return err
		}
	}
	if o.To != "" && o.From > o.To {
		return fmt.Errorf("--from %s is after --to %s", o.From, o.To)
	}
	return o.CausalityOptions.Check()
}

// Covers reports whether a date lies between From and To.
func (o Options) Covers(date market.Date) bool {
	day := date.String()
	return o.From <= day && day <= cmp.Or(o.To, day)
}

// Analysis is the tests of a pair, with what a reader must know of them.
type Analysis struct {
	From    string   `json:"from"`
	To      string   `json:"to"`
	Summary []string `json:"summary" doc:"What was found, in plain words, the verdict first"`
	// Causality is nil where an index is shown although it cannot be tested.
	*econ.Causality
	Warnings    []string     `json:"warnings"`
	Conventions []string     `json:"conventions"`
	LeftOut     tally.Counts `json:"left_out"`
	// Tested holds the values that the tests read.
	Tested Pair `json:"-"`
}

// Analyse runs every test on the periods that two series share. logs says of each whether to take its logarithm.
func Analyse(p Pair, logs [2]bool, o Options) (a Analysis, err error) {
	if err := o.Check(); err != nil {
		return a, err
	}
	a.LeftOut = tally.Counts{}
	if o.From+o.To != "" {
		if p.Lines != nil {
			return a, errors.New("--from and --to need dates; name their column with --column date=HEADER")
		}
		all := p
		p = all.Keep(func(t int) bool { return o.Covers(all.Dates[t]) })
		a.LeftOut.Add("periods outside --from and --to", all.Len()-p.Len())
	}
	if p, err = p.overlap(&a.LeftOut); err != nil {
		return a, err
	}
	for i, log := range logs {
		if !log {
			continue
		}
		if p, err = p.logged(i); err != nil {
			return a, err
		}
	}
	closed, gaps, err := p.closeGaps(o.Gaps, &a.LeftOut)
	if err != nil {
		return a, err
	}
	c, err := econ.NewCausality(econ.Variable{Name: p.Names[0], Values: closed.Values[0]}, econ.Variable{Name: p.Names[1], Values: closed.Values[1]}, o.CausalityOptions)
	if err != nil {
		return a, err
	}
	a.From, a.To, a.Tested = p.Place(0), p.Place(p.Len()-1), closed
	a.Causality, a.Summary, a.Conventions = &c, c.Summary(), c.Conventions(o.CausalityOptions)
	a.Warnings = append([]string{}, slices.Concat(gaps, p.jumps(), c.Warnings())...)
	return a, nil
}
