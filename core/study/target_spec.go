package study

import (
	"cmp"
	"errors"
	"fmt"

	"tidings/plugins/sdk"
)

// shapesPublication reports whether s sets an option of the return around publication.
func (s Spec) shapesPublication() bool {
	return s.ClosesBefore != 0 || s.ClosesAfter != 0 || s.Adjust != "" || s.Index != ""
}

// impliedTarget is the target that the options of s or else the plan call for, or none if the data must decide.
func (s Spec) impliedTarget(plan sdk.Target) sdk.TargetKind {
	switch {
	case s.Target != "":
		return sdk.TargetKind(s.Target)
	case s.shapesPublication():
		return sdk.PublicationTarget
	case plan.Kind == sdk.LabelOrReturn || plan.Kind == sdk.LabelOrPublication:
		return sdk.NoTarget
	}
	return plan.Kind
}

// checkTarget refuses options that the target would ignore.
func (s Spec) checkTarget() error {
	switch around := s.Target == string(sdk.PublicationTarget); {
	case s.shapesPublication() && s.Target != "" && !around:
		return errors.New("--closes-before, --closes-after, --adjust and --index apply only with --target publication")
	case s.Horizon > 0 && around:
		return errors.New("--horizon applies only with --target return; widen a return around publication with --closes-after")
	case s.Index != "" && s.Adjust == adjustRaw:
		return errors.New("--index does not apply with --adjust raw")
	}
	return nil
}

// withTargetOptions fills in the options of the target, once that is settled.
func (s Spec) withTargetOptions(plan sdk.Target) Spec {
	switch sdk.TargetKind(s.Target) {
	case sdk.ReturnTarget:
		s.Horizon = cmp.Or(s.Horizon, plan.Horizon, defaultHorizon)
	case sdk.PublicationTarget:
		s.ClosesBefore, s.ClosesAfter = cmp.Or(s.ClosesBefore, 1+plan.Before), cmp.Or(s.ClosesAfter, 1+plan.After)
		if plan.Raw && s.Index == "" {
			s.Adjust = cmp.Or(s.Adjust, adjustRaw)
		}
		s.Adjust = cmp.Or(s.Adjust, adjustBeta)
	default:
		s.Horizon = 0
	}
	return s
}

// TargetName says in words what a finished run trained on.
func (s Spec) TargetName() string {
	switch sdk.TargetKind(s.Target) {
	case sdk.RevisionTarget:
		return "forecast revisions"
	case sdk.ReturnTarget:
		return fmt.Sprintf("%d-day excess returns", s.Horizon)
	case sdk.PublicationTarget:
		treatment := "raw"
		if s.Adjust == adjustBeta {
			treatment = "beta-adjusted against " + cmp.Or(s.Index, "all stocks")
		}
		return fmt.Sprintf("returns around publication (close %d before to close %d after, %s)", s.ClosesBefore, s.ClosesAfter, treatment)
	}
	return "labels"
}
