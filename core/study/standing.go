package study

import (
	"fmt"
	"reflect"
	"slices"

	"tidings/core/market"
	"tidings/core/store"
)

// The states of a result whose data has changed.
const (
	// Behind means that only newer days have come, so what the result holds is still right.
	Behind = "behind"
	// Stale means that data which it rests on has changed.
	Stale = "stale"
)

// Outdated says how a result stands to the data as it is now. One that is up to date has none.
type Outdated struct {
	State  string `json:"state" enum:"behind,stale"`
	Reason string `json:"reason"`
}

// IsStale may be asked of nil.
func (o *Outdated) IsStale() bool { return o != nil && o.State == Stale }

// Past is what has happened in a workspace.
type Past struct {
	Changes []store.Change
	// Factors holds every factor by name, with nil for an imported one.
	Factors map[string]*Record
	// Runs holds every finished run, oldest first.
	Runs []Record
}

// source is imported data.
type source struct{ kind, name string }

// sources lists all that a run was made from, through any members.
func (p Past) sources(run *Record, visited map[string]bool) []source {
	sources := []source{{"prices", ""}, {"calendar", ""}}
	if run.Blend == nil {
		if run.Spec.Index != "" {
			sources = append(sources, source{"index", ""})
		}
		return append(sources, source{"texts", run.Spec.Texts}, source{"texts", run.Spec.TrainTexts})
	}
	for _, name := range run.Blend.Factors {
		if member := p.Factors[name]; member == nil {
			sources = append(sources, source{"factor", name})
		} else if !visited[name] {
			visited[name] = true
			sources = append(sources, p.sources(member, visited)...)
		}
	}
	return sources
}

// since judges a result that ends on a day, or that has no end, by the changes after one that it saw.
func (p Past) since(seen int64, sources []source, last string) (cause string, isBehind bool) {
	end, err := market.ParseDate(last)
	if err != nil {
		end = market.Never
	}
	for _, c := range p.Changes {
		switch {
		case c.ID <= seen || c.Undone > seen || c.From == market.Never || !slices.Contains(sources, source{c.Kind, c.Name}):
		case c.From > end:
			isBehind = isBehind || c.Undone == 0
		case c.Undone > 0:
			return fmt.Sprintf("import %d, which it rests on, was undone", c.Undone), false
		case c.From == market.Always:
			return fmt.Sprintf("import %d changed its data", c.ID), false
		default:
			return fmt.Sprintf("import %d changed its data from %s on", c.ID, c.From), false
		}
	}
	return "", isBehind
}

// OfRun judges a run or a blend.
func (p Past) OfRun(run *Record) *Outdated { return p.ofRun(run, map[string]bool{}) }

func (p Past) ofRun(run *Record, visited map[string]bool) *Outdated {
	cause, isBehind := p.since(run.Import, p.sources(run, map[string]bool{}), run.Last)
	if visited[run.Name] = true; run.Blend != nil {
		for _, name := range run.Blend.Factors {
			switch member := p.Factors[name]; {
			case member == nil || visited[name] || cause != "":
			case p.ofRun(member, visited).IsStale():
				cause = fmt.Sprintf("its member %q is stale", name)
			case member.Started.After(run.Started) && p.wasOther(member, run):
				cause = fmt.Sprintf("its member %q has been replaced", name)
			case member.Started.After(run.Started) && member.Last > run.Last:
				isBehind = true
			}
		}
	}
	switch {
	case cause != "" && run.Blend != nil:
		return &Outdated{Stale, fmt.Sprintf("%s is stale: %s. Repeat any stale member, and blend it again.", run.Name, cause)}
	case cause != "":
		return &Outdated{Stale, fmt.Sprintf("%s is stale: %s. Before you rely on it, run it again.", run.Name, cause)}
	case isBehind:
		return &Outdated{Behind, fmt.Sprintf("%s ends on %s, and newer data has come since. Its values still hold; repeat it to extend them.", run.Name, run.Last)}
	}
	return nil
}

// wasOther reports whether a blend's member was made otherwise then than now, or from data that has changed.
func (p Past) wasOther(member, blend *Record) bool {
	if !member.FirstStarted.IsZero() && !member.FirstStarted.After(blend.Started) { // it has only been brought up to date
		return false
	}
	for _, then := range slices.Backward(p.Runs) {
		if then.Name == member.Name && !then.Started.After(blend.Started) {
			cause, _ := p.since(then.Import, p.sources(&then, map[string]bool{}), then.Last)
			return cause != "" || !reflect.DeepEqual([]any{then.Identity, then.Spec, then.Blend}, []any{member.Identity, member.Spec, member.Blend})
		}
	}
	return true
}

// OfClassifier judges a classifier. Texts that are newer than all of its own only leave it behind.
func (p Past) OfClassifier(c Classification) *Outdated {
	if c.Import == 0 { // it is older than the record of changes
		return nil
	}
	last := c.Test.To
	if last != "" {
		last = max(last, c.Validation.To)
	}
	switch cause, isBehind := p.since(c.Import, []source{{"texts", c.Spec.Texts}, {"texts", c.Spec.TestCorpus()}}, last); {
	case cause != "":
		return &Outdated{Stale, fmt.Sprintf("%s is stale: %s. Before you rely on it, train it again.", c.Name, cause)}
	case isBehind:
		return &Outdated{Behind, fmt.Sprintf("%s has not seen the texts imported since, which are all newer than its own.", c.Name)}
	}
	return nil
}
