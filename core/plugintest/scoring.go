package plugintest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"tidings/core/study"
	"tidings/plugins/sdk"
)

const untrained = skip("it does not train")

func (t *trial) checkFit(ctx context.Context) error {
	if t.fitJob == nil {
		return untrained
	}
	artifact, findings, err := t.fit(ctx, *t.fitJob)
	t.scoring.Artifact = artifact
	for _, finding := range findings {
		for _, column := range finding.Columns {
			if len(column.Values) != len(finding.Labels) {
				return fmt.Errorf("in %q, the column %q has %d values for %d labels", finding.Title, column.Name, len(column.Values), len(finding.Labels))
			}
			if !finite(floats.Sum(column.Values)) {
				return fmt.Errorf("in %q, the column %q has a value that is not finite", finding.Title, column.Name)
			}
		}
	}
	return err
}

func (t *trial) checkAnswers(ctx context.Context) (err error) {
	if t.scores, err = t.score(ctx, t.scoring); err != nil {
		return err
	}
	for i, score := range t.scores {
		p := score.Probabilities
		if len(p) > 0 && !score.Abstain && (t.fitJob != nil && len(p) != len(t.fitJob.Classes) || floats.Min(p) < 0 || !(math.Abs(floats.Sum(p)-1) < 1e-4)) {
			return fmt.Errorf("%s got the probabilities %.4g, which should be one for each class and add up to 1", quote(t.scoring, i), p)
		}
	}
	if !slices.ContainsFunc(t.scores, func(s sdk.Score) bool { return !same(s, t.scores[0]) }) {
		t.doubt = fmt.Sprintf(", but every sample scored %s, so the later checks show little; try other parameters", spell(t.scores[0]))
	}
	return nil
}

func (t *trial) checkSameScores(ctx context.Context) error {
	return t.expect(ctx, t.scoring, t.all(), "in the same job again")
}

// checkOrder leaves the documents where they were, so a sample's position no longer tells its document's.
func (t *trial) checkOrder(ctx context.Context) error {
	job, positions := t.scoring, t.all()
	job.Samples = slices.Clone(job.Samples)
	slices.Reverse(job.Samples)
	slices.Reverse(positions)
	return t.expect(ctx, job, positions, "with the samples reversed")
}

func (t *trial) checkBatches(ctx context.Context) error {
	const singles = 5
	all := t.all()
	for _, positions := range slices.Concat([][]int{all[len(all)/3:]}, slices.Collect(slices.Chunk(all[:min(singles, len(all))], 1))) {
		if err := t.expect(ctx, pick(t.scoring, positions), positions, fmt.Sprintf("in a job of %d", len(positions))); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) checkFreshProcess(ctx context.Context) error {
	if err := t.restart(ctx); err != nil {
		return err
	}
	return t.expect(ctx, t.scoring, t.all(), "in a new process")
}

func (t *trial) checkSameFit(ctx context.Context) (err error) {
	if t.fitJob == nil {
		return untrained
	}
	if err := t.restart(ctx); err != nil {
		return err
	}
	job := t.scoring
	if job.Artifact, _, err = t.fit(ctx, *t.fitJob); err != nil {
		return fmt.Errorf("in a second fit: %w", err)
	}
	return t.expect(ctx, job, t.all(), "after a second fit")
}

// oddTexts ends with the longest.
func oddTexts() []string {
	return []string{
		"", " \n\t\u3000", "。", "7", "👨‍👩‍👧 🚀 利润增长 📉 profit 𠮷", "e\u0301 İß \u202eمرحبا \ufeff\ufffd <b>&amp;</b> [SEP] %s \x00",
		strings.Repeat("a", 5_000), strings.Repeat("公司业绩大幅增长。Sales fell. ", 5_000),
	}
}

// withTexts returns documents whose first ones hold the texts, in the fields that the plan asks for.
func (t *trial) withTexts(documents []sdk.Document, texts []string) []sdk.Document {
	documents = slices.Clone(documents)
	for i, text := range texts[:min(len(texts), len(documents))] {
		for field, part := range map[sdk.Field]*string{sdk.Title: &documents[i].Title, sdk.Body: &documents[i].Body} {
			if slices.Contains(t.plan.Fields, field) {
				*part = text
			}
		}
	}
	return documents
}

// textJob has a sample for each text.
func (t *trial) textJob(texts ...string) sdk.ScoreJob {
	job := t.scoring
	job.Documents, job.Samples = t.withTexts(slices.Repeat(job.Documents[:1], len(texts)), texts), nil
	for i := range texts {
		job.Samples = append(job.Samples, sdk.Sample{Items: []sdk.Item{{Document: i}}})
	}
	return job
}

func (t *trial) checkOddTexts(ctx context.Context) (err error) {
	for _, text := range oddTexts() {
		if _, err := t.score(ctx, t.textJob(text)); err != nil {
			return fmt.Errorf("on %.30q, of %d characters: %w", text, len([]rune(text)), err)
		}
	}
	if t.fitJob == nil {
		return nil
	}
	fitting, job := *t.fitJob, t.scoring
	fitting.Documents = t.withTexts(fitting.Documents, oddTexts())
	if job.Artifact, _, err = t.fit(ctx, fitting); err == nil {
		_, err = t.score(ctx, job)
	}
	if err != nil {
		return fmt.Errorf("with empty, emoji and very long texts among those that train: %w", err)
	}
	return nil
}

// checkExplanations tries the usual method and each listed one, but not LIME, which only asks for scores.
func (t *trial) checkExplanations(ctx context.Context) error {
	d := t.process.Description()
	if !d.Explains {
		return skip("it has none of its own")
	}
	ordinary := pick(t.scoring, t.all()[:min(3, len(t.scores))])
	decorated := t.textJob("🚀𠮷 " + ordinary.Documents[0].Text() + " 📉 " + ordinary.Documents[len(ordinary.Documents)-1].Text())
	for _, method := range append([]sdk.Method{{}}, d.Methods...) {
		if method.Name == sdk.LIME || method.Name == sdk.LIMECharacters {
			continue
		}
		for _, job := range []sdk.ScoreJob{ordinary, decorated} {
			if err := t.explain(ctx, job, method); err != nil {
				return fmt.Errorf("%s: %w", strings.TrimSpace("explaining "+method.Name), err)
			}
		}
	}
	return nil
}

func (t *trial) explain(ctx context.Context, job sdk.ScoreJob, method sdk.Method) error {
	scores, err := t.score(ctx, job)
	if err != nil {
		return err
	}
	job.Job = t.ready(job.Job)
	question := sdk.ExplainJob{ScoreJob: job, Method: method.Name}
	if method.Name != "" {
		if question.Options, err = study.ResolveParams(sdk.Description{Name: method.Name, Schema: method.Schema}, study.Model{}); err != nil {
			return err
		}
	}
	accounts, err := t.process.Explain(ctx, question)
	if err != nil {
		return err
	}
	if len(accounts) != len(scores) {
		return fmt.Errorf("it returned %d explanations of %d samples", len(accounts), len(scores))
	}
	for i, account := range accounts {
		if err := study.CheckExplanation(account, job.Documents, job.Samples[i]); err != nil {
			return fmt.Errorf("for %s it %w", quote(job, i), err)
		}
		if !same(account.Score, scores[i]) {
			return errors.New(quote(job, i) + " scores " + spell(scores[i]) + ", and its explanation says " + spell(account.Score))
		}
	}
	return nil
}
