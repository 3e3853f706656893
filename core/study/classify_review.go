package study

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"tidings/core/corpus"
	"tidings/core/store"
)

// The orders of a review.
const (
	leastCertain = "uncertain"
	surestWrong  = "mistakes"
)

// unlabelledPart picks the texts without an imported label, outside the test part.
const unlabelledPart = "unlabelled"

// The pages of a review.
const (
	DefaultReviewPage = 25
	longestReviewPage = 1000
)

// ReviewRequest asks for a page of the texts that a classifier scored.
type ReviewRequest struct {
	Classifier string `json:"classifier"`
	Part       string `json:"part,omitempty" doc:"train, validation, test or unlabelled; by default all but the test texts"`
	Order      string `json:"order,omitempty" doc:"uncertain: the least certain first; mistakes: only those at odds with their imported label, the most confident first"`
	Offset     int    `json:"offset,omitempty" minimum:"0"`
	Limit      int    `json:"limit,omitempty" minimum:"0"`
}

// Review is a page of texts whose labels may need correcting.
type Review struct {
	Classifier string    `json:"classifier"`
	Total      int       `json:"total" doc:"On all pages"`
	Texts      []Verdict `json:"texts"`
	Note       string    `json:"note"`
}

// Verdict is a text with its labels and a model's answer. Labels are the names of the model's classes.
type Verdict struct {
	Document   int64    `json:"document"`
	Part       string   `json:"part"`
	Text       string   `json:"text"`
	Source     string   `json:"source,omitempty"`
	Label      string   `json:"label" doc:"As imported; empty if it has none"`
	Corrected  string   `json:"corrected,omitempty" doc:"The user's label, which may confirm the imported one"`
	Predicted  string   `json:"predicted"`
	Confidence *float64 `json:"confidence" doc:"The probability of the predicted class, or else its lead; null for no opinion"`
}

func (c *Classification) verdict(p store.Prediction, t corpus.Text, correction *store.Correction) Verdict {
	v := Verdict{Document: p.Document, Part: sideName(p.Side), Text: contentOf(t.Title, t.Body), Source: t.Source, Predicted: c.Classes[p.Predicted].Name}
	if p.Imported >= 0 {
		v.Label = c.Classes[p.Imported].Name
	}
	if correction != nil {
		v.Corrected = correction.Label
		if class := classAt(c.Classes, correction.Polarity); class >= 0 {
			v.Corrected = c.Classes[class].Name
		}
	}
	if !p.Abstained {
		v.Confidence = new(c.confidence(p))
	}
	return v
}

// verdicts joins predictions with their texts, and with the user's labels as they stand now.
func (c *Classification) verdicts(ctx context.Context, workspace *store.Workspace, predictions []store.Prediction) ([]Verdict, error) {
	ids := make([]int64, len(predictions))
	for i, p := range predictions {
		ids[i] = p.Document
	}
	texts, err := workspace.Wordings(ctx, ids)
	if err != nil {
		return nil, err
	}
	own, tested, err := c.histories(ctx, workspace)
	taught := inForce(own)
	bySide := [sides]corrections{taught, taught, inForce(tested)}
	verdicts := make([]Verdict, len(predictions))
	for i, p := range predictions {
		verdicts[i] = c.verdict(p, texts[p.Document], bySide[p.Side][p.Wording])
	}
	return verdicts, err
}

// ReviewLabels returns a page of a classifier's texts. Correcting one does not move it.
func ReviewLabels(ctx context.Context, workspace *store.Workspace, r ReviewRequest) (Review, error) {
	err := errors.Join(oneOf("order", r.Order, leastCertain, surestWrong), within("limit", r.Limit, longestReviewPage),
		oneOf("part", r.Part, sideName(trainSide), sideName(validationSide), sideName(testSide), unlabelledPart))
	if r.Offset < 0 {
		err = errors.Join(err, errors.New("--offset cannot be negative"))
	}
	if err != nil {
		return Review{}, err
	}
	c, predictions, err := storedClassifier(ctx, workspace, r.Classifier)
	if err != nil {
		return Review{}, err
	}
	predictions = slices.DeleteFunc(predictions, func(p store.Prediction) bool { return !r.wants(p) })
	slices.SortStableFunc(predictions, func(a, b store.Prediction) int {
		if r.Order == surestWrong {
			a, b = b, a
		}
		return cmp.Compare(c.confidence(a), c.confidence(b))
	})
	page := predictions[min(r.Offset, len(predictions)):]
	verdicts, err := c.verdicts(ctx, workspace, page[:min(len(page), cmp.Or(r.Limit, DefaultReviewPage))])
	return Review{c.Name, len(predictions), verdicts, r.note(c.Spec)}, err
}

func (r ReviewRequest) wants(p store.Prediction) bool {
	switch {
	case r.Order == surestWrong && !isMistake(p):
		return false
	case r.Part == "":
		return p.Side != testSide
	case r.Part == unlabelledPart:
		return p.Imported < 0 && p.Side != testSide
	}
	return r.Part == sideName(p.Side)
}

func (r ReviewRequest) note(spec ClassifySpec) string {
	if r.Part == sideName(testSide) {
		return "These are test texts, and you see the model's answers. The test figures keep to the imported labels; what you change here " +
			"does not train this classifier, and its results will say that test labels were corrected."
	}
	note := "Your labels take effect when you retrain. Runs keep to the imported labels."
	if !spec.ScoreAll && r.Part != sideName(validationSide) {
		note += " The training and unlabelled texts were not scored; to review them, classify again and score all texts (--score-all)."
	}
	return note
}
