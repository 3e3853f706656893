package study

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"tidings/core/corpus"
	"tidings/core/store"
	"tidings/plugins/sdk"
)

// Correction gives a text that a classifier scored one of that classifier's labels.
type Correction struct {
	Classifier string `json:"classifier"`
	Document   int64  `json:"document"`
	Label      string `json:"label" doc:"Empty withdraws the correction"`
}

// Correct stores a correction, and returns the text as it now stands.
func Correct(ctx context.Context, workspace *store.Workspace, r Correction) (Verdict, error) {
	c, predictions, err := storedClassifier(ctx, workspace, r.Classifier)
	if err != nil {
		return Verdict{}, err
	}
	i := slices.IndexFunc(predictions, func(p store.Prediction) bool { return p.Document == r.Document })
	if i < 0 {
		return Verdict{}, fmt.Errorf("%q scored no document %d; tidings review lists its documents", c.Name, r.Document)
	}
	correction := store.Correction{Document: r.Document, Label: r.Label, Made: time.Now()}
	if class := slices.Index(c.ClassNames(), r.Label); class >= 0 {
		correction.Polarity = c.Classes[class].Value
	} else if r.Label != "" {
		return Verdict{}, fmt.Errorf("%q has no class %q; its classes are %q", c.Name, r.Label, c.ClassNames())
	}
	if err := workspace.Correct(ctx, correction); err != nil {
		return Verdict{}, err
	}
	verdicts, err := c.verdicts(ctx, workspace, predictions[i:i+1])
	if err != nil {
		return Verdict{}, err
	}
	return verdicts[0], nil
}

// corrections holds the user's labels by wording, so that one applies to every copy of its text.
type corrections map[corpus.Digest]*store.Correction

// inForce keeps each text's latest correction, unless that withdraws it.
func inForce(history []store.CorrectedText) corrections {
	latest := corrections{}
	for _, c := range history {
		latest[wordingOf(c.Title, c.Body).whole] = &c.Correction
	}
	maps.DeleteFunc(latest, func(_ corpus.Digest, c *store.Correction) bool { return c.Label == "" })
	return latest
}

// histories loads the corrections of the training corpus and of the test corpus, which may be the same.
func (c *Classification) histories(ctx context.Context, workspace *store.Workspace) (own, tested []store.CorrectedText, err error) {
	if own, err = workspace.Corrections(ctx, c.Spec.Texts); err != nil || c.Spec.TestTexts == "" {
		return own, own, err
	}
	tested, err = workspace.Corrections(ctx, c.Spec.TestTexts)
	return own, tested, err
}

// class returns the class of a text's correction, or else the imported one.
func (k corrections) class(classes []sdk.Class, text corpus.Digest, imported int) int {
	if correction := k[text]; correction != nil {
		return classAt(classes, correction.Polarity)
	}
	return imported
}

// pending counts the texts outside the test whose label is no longer the one that c trained with.
func (c *Classification) pending(history []store.CorrectedText, predictions []store.Prediction) (changed int) {
	taught := min(c.CorrectionsSeen, len(history))
	touched := map[corpus.Digest]store.Prediction{}
	for _, correction := range history[taught:] {
		touched[wordingOf(correction.Title, correction.Body).whole] = store.Prediction{Imported: -1} // unless it was scored
	}
	for _, p := range predictions {
		if _, ok := touched[p.Wording]; ok {
			touched[p.Wording] = p
		}
	}
	then, now := inForce(history[:taught]), inForce(history)
	for text, p := range touched {
		if p.Side != testSide && then.class(c.Classes, text, int(p.Imported)) != now.class(c.Classes, text, int(p.Imported)) {
			changed++
		}
	}
	return changed
}

// corrected measures the test by the user's labels. It is nil unless one of them differs from the imported one.
func (c *Classification) corrected(believed corrections, predictions []store.Prediction) *Corrected {
	var changed, right int
	for _, p := range predictions {
		if !isTested(p) {
			continue
		}
		class := believed.class(c.Classes, p.Wording, int(p.Imported))
		if class != int(p.Imported) {
			changed++
		}
		if class == int(p.Predicted) {
			right++
		}
	}
	if changed == 0 {
		return nil
	}
	return &Corrected{changed, float64(right) / float64(c.Test.Samples)}
}
