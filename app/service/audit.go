package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"tidings/core/audit"
	"tidings/core/factor"
	"tidings/core/market"
	"tidings/core/study"
)

// AuditRequest asks whether a factor's past depends on its future.
type AuditRequest struct {
	Run     string
	Cutoffs []market.Date // by default, see audit.Cutoffs
	Device  string        // by default, each run's own
}

// Audit says which values of a factor moved when all that followed them was scrambled.
type Audit struct {
	Run       string             `json:"run"`
	Passed    bool               `json:"passed"`
	Cutoffs   []audit.Comparison `json:"cutoffs"`
	Warnings  []string           `json:"warnings"`
	Synthetic bool               `json:"synthetic"`
}

// Audit makes a factor again for each cut-off, in a scratch workspace, and changes nothing in this one. observe is given a label for each run.
func (s *Service) Audit(ctx context.Context, request AuditRequest, observe func(label string) study.Observer) (Audit, error) {
	a, err := s.newAuditor(ctx, request, observe)
	if err != nil {
		return Audit{}, err
	}
	_, expected, err := s.workspace.Factor(ctx, request.Run)
	if err != nil {
		return Audit{}, err
	}
	cutoffs, err := a.cutoffs(ctx, expected)
	if err != nil {
		return Audit{}, err
	}
	result, repeated := Audit{Run: request.Run, Passed: true, Warnings: []string{}, Synthetic: a.run.Synthetic}, false
	for _, cutoff := range cutoffs {
		scrambled, err := a.remake(ctx, cutoff)
		if err != nil {
			return Audit{}, fmt.Errorf("with the data after %s scrambled: %w", cutoff, err)
		}
		found := audit.Compare(expected, scrambled, cutoff)
		if found.Moved > 0 && !repeated { // the data or the plugin may have changed since the run, which is no leak
			stored := expected
			if expected, err = a.remake(ctx, market.Never); err != nil {
				return Audit{}, err
			}
			if differing := audit.Compare(stored, expected, market.Never).Moved; differing > 0 {
				result.Warnings = append(result.Warnings, fmt.Sprintf("Even with nothing scrambled, a repeat differs from the stored factor in %d values, so the audit is of that repeat. "+
					"Either the data or the plugin has changed since the run, or the plugin does not repeat its results, as on a GPU.", differing))
			}
			found, repeated = audit.Compare(expected, scrambled, cutoff), true
		}
		if found.LaterMoved == 0 {
			result.Warnings = append(result.Warnings, fmt.Sprintf("No value after %s moved either, so that cut-off shows nothing.", cutoff))
		}
		result.Cutoffs, result.Passed = append(result.Cutoffs, found), result.Passed && found.Moved == 0
	}
	if hindsight := a.run.Hindsight(a.run.First, a.run.Last); hindsight != "" {
		result.Warnings = append(result.Warnings, hindsight+" No audit can test that.")
	}
	return result, nil
}

// auditor knows how to make one factor from nothing but imported data.
type auditor struct {
	*Service
	AuditRequest
	observe func(label string) study.Observer
	run     study.Record
	steps   []study.Record // the runs and blends to repeat, each part before its whole
	sources audit.Sources
}

func (s *Service) newAuditor(ctx context.Context, request AuditRequest, observe func(string) study.Observer) (*auditor, error) {
	line, err := s.lineage(ctx, request.Run)
	if err != nil {
		return nil, err
	}
	if len(line) == 0 || line[len(line)-1].Run == nil {
		return nil, fmt.Errorf("%q was not made by a run here, so it cannot be made again; audit a run or a blend", request.Run)
	}
	a := &auditor{Service: s, AuditRequest: request, observe: observe, run: *line[len(line)-1].Run}
	for _, f := range line {
		if f.Run == nil {
			a.sources.Imported = append(a.sources.Imported, f.Name)
			continue
		}
		whole, err := s.whole(ctx, f.Name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(a.steps, func(step study.Record) bool { return step.Name == whole.Name }) {
			a.steps = append(a.steps, whole)
		}
	}
	corpora, err := s.workspace.Corpora(ctx)
	for _, c := range corpora {
		if slices.ContainsFunc(a.steps, func(step study.Record) bool {
			return step.Spec.Texts == c.Name || step.Spec.TrainTexts == c.Name || step.Blend != nil && slices.Contains(step.Blend.Factors, factor.NewsCount)
		}) {
			a.sources.Corpora = append(a.sources.Corpora, c.Name)
		}
	}
	return a, err
}

// cutoffs all lie before any locked period, so none of its values is shown.
func (a *auditor) cutoffs(ctx context.Context, values market.Panel) ([]market.Date, error) {
	locks, err := a.workspace.Locks(ctx)
	if err != nil {
		return nil, err
	}
	if lock := locks.Closed(); lock != nil {
		if values = values.Before(lock.From); slices.ContainsFunc(a.Cutoffs, func(date market.Date) bool { return date >= lock.From }) {
			return nil, errLocked(lock.From)
		}
	}
	return audit.Cutoffs(a.run.Name, values, a.run.Schedule, a.Cutoffs)
}

// lead is how long before the close even the latest of the runs stops reading.
func (a *auditor) lead() time.Duration {
	leads := []int{}
	for _, step := range a.steps {
		if step.Blend == nil || step.Spec.Trade != string(market.SameClose) {
			leads = append(leads, step.Spec.LeadMinutes)
		}
	}
	return time.Duration(slices.Min(leads)) * time.Minute
}

// remake starts from an empty workspace and new plugin processes, so nothing learned earlier reaches the factor.
func (a *auditor) remake(ctx context.Context, cutoff market.Date) (values market.Panel, err error) {
	label := "unscrambled"
	if cutoff != market.Never {
		label = "cut at " + cutoff.String()
	}
	settings, err := a.workspace.Settings(ctx)
	if err != nil {
		return values, err
	}
	dir, err := os.MkdirTemp("", "tidings-audit-")
	if err != nil {
		return values, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	scratch, err := Open(ctx, dir, a.host)
	if err != nil {
		return values, err
	}
	defer scratch.Close()
	a.observe(label).Progress(study.Progress{Stage: "copying the data"})
	if err := audit.NewScrambler(settings.Market, cutoff, a.lead()).Copy(ctx, a.workspace, scratch.workspace, a.sources); err != nil {
		return values, err
	}
	for _, step := range a.steps {
		if step.Blend != nil {
			blend := *step.Blend
			blend.Name = step.Name
			_, err = scratch.Blend(ctx, blend)
		} else {
			step.Spec.Name, step.Spec.Device = step.Name, cmp.Or(a.Device, step.Spec.Device)
			_, err = scratch.Run(ctx, step.Spec, a.observe(label+", "+step.Name))
		}
		if err != nil {
			return values, err
		}
	}
	_, values, err = scratch.workspace.Factor(ctx, a.run.Name)
	return values, err
}
