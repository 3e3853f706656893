package study

import (
	"context"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

	"tidings/core/corpus"
	"tidings/core/tally"
	"tidings/plugins/sdk"
)

// Classification is the stored result of a test of a classifier.
type Classification struct {
	Name string `json:"name"`
	Identity
	// Spec has its split and order filled in; classifying with it again retrains.
	Spec            ClassifySpec  `json:"spec"`
	Import          int64         `json:"import,omitempty" doc:"The latest change to the workspace's data when it trained"`
	Synthetic       bool          `json:"synthetic"`
	Classes         []sdk.Class   `json:"classes"`
	Probabilistic   bool          `json:"probabilistic" doc:"The plugin gives each class a probability"`
	Train           Part          `json:"train"`
	Validation      ScoredPart    `json:"validation"`
	Test            TestPart      `json:"test"`
	Corrections     int           `json:"corrections" doc:"Training and validation texts whose label the user changed or gave"`
	CorrectionsSeen int           `json:"corrections_seen" doc:"How many versions of the corpus's corrections there were when it trained"`
	Words           []ClassWords  `json:"words" doc:"Of the training texts, by class"`
	Fit             string        `json:"fit,omitempty" doc:"The folder under artifacts; empty for a plugin that does not train"`
	Artifact        string        `json:"artifact,omitempty"`
	Reused          bool          `json:"reused"`
	Findings        []sdk.Finding `json:"findings,omitempty"`
	Warnings        []string      `json:"warnings"`
	Started         time.Time     `json:"started"`
	FitSeconds      float64       `json:"fit_seconds"`
	Seconds         float64       `json:"seconds"`
	LeftOut         tally.Counts  `json:"left_out"`
	// The rest is not stored, but describes the workspace at the time of asking.
	Attempts int `json:"attempts" doc:"The different models that have been tested on these very texts"`
	Pending  int `json:"pending" doc:"Training and validation texts whose label has changed since it trained"`
}

// Part is one side of a split. The dates are empty for undated or shuffled texts.
type Part struct {
	Samples int    `json:"samples"`
	From    string `json:"from,omitempty"`
	To      string `json:"to,omitempty"`
}

// Classify splits a labelled corpus, fits on the first parts, measures the last or another corpus, and stores the result.
func (r Runner) Classify(ctx context.Context, spec ClassifySpec) (_ Classification, err error) {
	if err := spec.Check(); err != nil {
		return Classification{}, err
	}
	r.claim = r.Workspace.Claim(spec.ResultName())
	defer func() { r.claim.Settle(ctx, err) }()
	settings, err := r.Workspace.Settings(ctx)
	if err != nil {
		return Classification{}, err
	}
	c := Classification{Name: spec.ResultName(), Spec: spec.completed(), Synthetic: settings.Synthetic, Started: time.Now().UTC(), LeftOut: tally.Counts{}}
	if c.Import, err = r.Workspace.LatestChange(ctx); err != nil {
		return c, err
	}
	history, err := r.Workspace.Corrections(ctx, spec.Texts)
	if err != nil {
		return c, err
	}
	c.CorrectionsSeen = len(history)
	parts, err := newSplit(ctx, r.Workspace, &c.Spec, inForce(history), settings.Market, &c.LeftOut)
	if err != nil {
		return c, err
	}
	m, err := r.prepare(ctx, spec.Model)
	if err != nil {
		return c, err
	}
	if slices.Contains(m.plan.Fields, sdk.Label) {
		return c, fmt.Errorf("%s reads the labels, so it cannot be tested on predicting them", spec.Plugin)
	}
	if slices.Contains(m.plan.Fields, sdk.Revision) {
		return c, fmt.Errorf("%s scores revisions and not texts, so it predicts no label", spec.Plugin)
	}
	c.Identity = m.Identity
	parts.show(m.plan, &c.LeftOut)
	set, err := c.arrange(parts)
	if err != nil {
		return c, err
	}
	if m.plan.Target.Kind != sdk.NoTarget {
		var fit FitRecord
		if c.Fit, fit, c.Reused, err = m.fit(ctx, set); err != nil {
			return c, err
		}
		c.Artifact, c.Findings, c.FitSeconds = m.Workspace.ArtifactDir(c.Fit), fit.Findings, fit.Seconds
	}
	predictions, err := c.predict(ctx, m, set, parts)
	if err != nil {
		return c, err
	}
	c.Words, c.Warnings = wordsByClass(set), c.doubts(parts)
	c.Seconds = time.Since(c.Started).Seconds()
	if err := r.Workspace.SaveClassification(context.WithoutCancel(ctx), c.Name, c, predictions); err != nil {
		return c, err
	}
	return c, c.catchUp(ctx, r.Workspace, predictions)
}

// arrange makes the training set from the first two parts, and counts what the third can test.
func (c *Classification) arrange(parts split) (trainingSet, error) {
	var taught [testSide][]example
	for side := range taught {
		for _, t := range parts[side] {
			if t.Label == nil && t.correction == nil {
				c.LeftOut.Add("texts without a label", 1)
			} else if taught[side] = append(taught[side], t.shown); t.isChanged() {
				c.Corrections++
			}
		}
	}
	set, err := newTrainingSet(taught[trainSide], taught[validationSide], byLabel, c.Spec.Model, &c.LeftOut)
	if err != nil {
		remedy := "import more labelled texts"
		if c.Spec.Order == ByTime {
			remedy += " over more days, or pass --order shuffled"
		}
		return set, fmt.Errorf("%q cannot be split %s: %w (left out: %s); %s", c.Spec.Texts, c.Spec.Split, err, c.LeftOut, remedy)
	}
	c.Classes, c.Train, c.Validation.Part = set.classes, partOf(set.train), partOf(set.validation)
	return set, c.arrangeTest(parts[testSide])
}

// arrangeTest notes the test texts that can be measured: those whose imported label is a class of the model.
func (c *Classification) arrangeTest(texts []*distinctText) error {
	var measured []example
	var digests []string
	for _, t := range texts {
		switch {
		case t.Label == nil:
			c.LeftOut.Add("test texts without an imported label", 1)
		case t.importedClass(c.Classes) < 0:
			c.LeftOut.Add("test labels that training lacks", 1)
		default:
			measured, digests = append(measured, t.shown), append(digests, string(t.whole[:]))
		}
	}
	if len(measured) == 0 {
		remedy := "give the last part of --split a larger share"
		if c.Spec.TestTexts != "" {
			remedy = "it needs texts that the training corpus lacks, with labels on the same scale"
		}
		return fmt.Errorf("no text of %q is left to test on (left out: %s); %s", c.Spec.TestCorpus(), c.LeftOut, remedy)
	}
	digest := corpus.DigestOf(slices.Sorted(slices.Values(digests))...)
	c.Test.Part, c.Test.Digest = partOf(measured), hex.EncodeToString(digest[:])
	return nil
}

func partOf(examples []example) Part {
	part := Part{Samples: len(examples)}
	if first, last := examples[0].day, examples[len(examples)-1].day; first != undated {
		part.From, part.To = first.String(), last.String()
	}
	return part
}

// doubts lists what a reader must know before the figures.
func (c *Classification) doubts(parts split) []string {
	doubts, test := []string{}, parts[testSide]
	for _, finding := range c.Findings {
		if finding.Warning != "" {
			doubts = append(doubts, finding.Warning)
		}
	}
	if c.Fit != "" && c.Train.Samples < fewTrain {
		doubts = append(doubts, fmt.Sprintf("It trained on only %d texts.", c.Train.Samples))
	}
	dated := func(t *distinctText) bool { return !t.Published.IsZero() }
	if c.Spec.Order == Shuffled && slices.ContainsFunc(parts[trainSide], dated) && slices.ContainsFunc(test, dated) {
		doubts = append(doubts, "Dated texts were shuffled, so the model may have trained on texts later than those it was tested on, and may do worse on new ones.")
	}
	if c.Test.From != "" && c.Test.From <= c.Validation.To {
		doubts = append(doubts, fmt.Sprintf("The test texts begin on %s, and the training corpus runs to %s, so this is no test on later text.", c.Test.From, c.Validation.To))
	}
	if renamed := c.renamedLabels(test); c.Spec.TestTexts != "" && len(renamed) > 0 {
		doubts = append(doubts, "The two corpora's labels were matched by their places on each scale: "+strings.Join(renamed, ", ")+".")
	}
	return doubts
}

// renamedLabels lists the imported labels that count as a class of another name.
func (c *Classification) renamedLabels(texts []*distinctText) (renamed []string) {
	for _, t := range texts {
		if class := t.importedClass(c.Classes); class >= 0 && t.Label.Text != c.Classes[class].Name {
			renamed = append(renamed, fmt.Sprintf("%q as %q", t.Label.Text, c.Classes[class].Name))
		}
	}
	slices.Sort(renamed)
	return slices.Compact(renamed)
}

// ClassNames lists the classes, most negative first.
func (c *Classification) ClassNames() []string {
	names := make([]string, len(c.Classes))
	for i, class := range c.Classes {
		names[i] = class.Name
	}
	return names
}
