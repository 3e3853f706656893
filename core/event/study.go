package event

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"tidings/core/econ"
)

// Study follows abnormal returns around high and low scores, and around random dates.
type Study struct {
	Days    []int `json:"days" doc:"Trading days from the score's date, which is day 0"`
	Events  Sides `json:"events"`
	Placebo Sides `json:"placebo" doc:"The same stocks on random other dates"`
}

// Sides holds the paths after high and low scores.
type Sides struct {
	High       Path `json:"high"`
	Low        Path `json:"low"`
	Difference Path `json:"difference" doc:"High minus low"`
}

// Path is the mean abnormal return of some events.
type Path struct {
	Events     int             `json:"events"`
	Daily      []econ.Estimate `json:"daily" doc:"One for each of the study's days"`
	Cumulative []econ.Estimate `json:"cumulative" doc:"From the first day to each day"`
	Tradable   []econ.Estimate `json:"tradable" doc:"From the first tradable day to it and to each later day"`
	RunUp      econ.Estimate   `json:"run_up" doc:"The sum of the days before day 0"`
	Reaction   econ.Estimate   `json:"reaction" doc:"From day 0 to the execution close, which could not be traded"`
	Drift      econ.Estimate   `json:"drift" doc:"The sum of the tradable days"`
}

func (s *sample) study(n *notes) (*Study, error) {
	high, low := s.chooseEvents(&n.leftOut)
	if high.count()+low.count() == 0 {
		return nil, errors.New("there is no event; left out were " + n.leftOut.String())
	}
	study := &Study{}
	for day := -s.Before; day <= s.After; day++ {
		study.Days = append(study.Days, day)
	}
	var missing int
	study.Events, missing = s.sides(high, low)
	n.leftOut.Add("days of events' windows without the stock's or the market's return", missing)
	random := rand.New(rand.NewPCG(s.Seed, 0))
	study.Placebo, missing = s.sides(s.placebo(high, random, &n.leftOut), s.placebo(low, random, &n.leftOut))
	n.leftOut.Add("days of the placebo's windows without a return", missing)

	if study.Events.Difference.Drift.StandardError == nil {
		n.warnings = append(n.warnings, fmt.Sprintf("The %d high and %d low events fall on too few separate dates with returns to give every interval. "+
			"Do not read a figure without one as a finding.", high.count(), low.count()))
	}
	if study.Placebo.Difference.Events == 0 {
		n.warnings = append(n.warnings, "No placebo: the scored period has no other dates beyond the events' own windows.")
	}
	return study, nil
}

// sides also returns how many of the events' days had no abnormal return.
func (s *sample) sides(high, low events) (Sides, int) {
	up, missingUp := s.average(high)
	down, missingDown := s.average(low)
	return Sides{s.path(up, high.count()), s.path(down, low.count()), s.path(up.minus(down), high.count()+low.count())}, missingUp + missingDown
}

func (s *sample) path(w window, events int) Path {
	tradable := s.Before + s.firstTradable()
	p := Path{
		Events: events, Cumulative: w.cumulative(), Tradable: w[tradable:].cumulative(),
		RunUp: w[:s.Before].total(), Reaction: w[s.Before:tradable].total(), Drift: w[tradable:].total(),
	}
	for k := range w {
		p.Daily = append(p.Daily, w[k:k+1].total())
	}
	return p
}
