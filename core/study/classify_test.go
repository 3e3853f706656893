package study_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
	"tidings/core/market"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

// oracle answers as each title tells it to: "7 1 0.8" is class 1 with probability 0.8.
type oracle struct{ *spy }

func newOracle() oracle { return oracle{learner(sdk.LabelTarget, sdk.Shape{})} }

func (o oracle) Score(_ context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	classes := len(o.fits[len(o.fits)-1].Classes)
	scores := make([]sdk.Score, len(job.Samples))
	for i, sample := range job.Samples {
		var number, class int
		var p float64
		if _, err := fmt.Sscan(job.Documents[sample.Items[0].Document].Title, &number, &class, &p); err != nil {
			return nil, err
		}
		scores[i].Probabilities = slices.Repeat([]float64{(1 - p) / float64(classes-1)}, classes)
		scores[i].Probabilities[class] = p
	}
	return scores, nil
}

// told makes 60 texts, one a day, whose classes take turns. The oracle gets each right, the later the surer.
func told(classes int) []corpus.Text {
	texts := make([]corpus.Text, 60)
	for i := range texts {
		texts[i] = text((day("2021-01-01")+market.Date(i)).String()+" 09:00", fmt.Sprintf("%d %d 0.%d", i, i%classes, 600+i), fmt.Sprint(i%classes))
	}
	return texts
}

func classifySpec() study.ClassifySpec {
	return study.ClassifySpec{Model: study.Model{Plugin: "spy"}, Name: "c", Texts: "news"}
}

func (l lab) classify(plugin study.Plugin, spec study.ClassifySpec) study.Classification {
	l.Helper()
	c, err := l.runner(plugin).Classify(l.Context(), spec)
	require.NoError(l, err)
	return c
}

func (l lab) compare(names ...string) study.Rivalry {
	l.Helper()
	r, err := study.CompareClassifiers(l.Context(), l.workspace, names)
	require.NoError(l, err)
	return r
}

func (l lab) review(r study.ReviewRequest) study.Review {
	l.Helper()
	r.Classifier = "c"
	review, err := study.ReviewLabels(l.Context(), l.workspace, r)
	require.NoError(l, err)
	return review
}

func (l lab) correct(v study.Verdict, label string) study.Verdict {
	l.Helper()
	v, err := study.Correct(l.Context(), l.workspace, study.Correction{Classifier: "c", Document: v.Document, Label: label})
	require.NoError(l, err)
	return v
}

func TestAClassifiersFiguresMatchAHandCount(t *testing.T) {
	texts := told(2)
	texts[50].Title, texts[50].Source = "50 1 0.7", "wire"
	texts[52].Title, texts[52].Source = "52 1 0.9 and a title of some length", "wire"
	texts[53].Source = "wire"
	test := newLab(t, world{texts: texts}).classify(newOracle(), classifySpec()).Test
	assert.Equal(t, [][]int{{3, 2}, {0, 5}}, test.Confusion)
	assert.Equal(t, 0.5, test.Majority)
	groups := func(list []study.TextGroup) (lines []string) {
		for _, g := range list {
			lines = append(lines, fmt.Sprintf("%s: %d, %.2f", g.Name, g.Samples, g.Accuracy))
		}
		return lines
	}
	assert.Equal(t, []string{"up to 16: 9, 0.89", "33 to 64: 1, 0.00"}, groups(test.ByLength))
	assert.Equal(t, []string{"(none): 7, 1.00", "wire: 3, 0.33"}, groups(test.BySource))
	require.Len(t, test.Mistakes, 2)
	assert.Equal(t, []any{texts[52].Title, "0", "1", 0.9}, []any{test.Mistakes[0].Text, test.Mistakes[0].Label, test.Mistakes[0].Predicted, *test.Mistakes[0].Confidence})
}

func TestAClassifierTakesTwoToFiveClasses(t *testing.T) {
	for classes := 2; classes <= 5; classes++ {
		c := newLab(t, world{texts: told(classes)}).classify(newOracle(), classifySpec())
		assert.Len(t, c.Test.ROC, classes)
		assert.Equal(t, 1.0, c.Test.Accuracy)
	}
	for classes, cause := range map[int]string{1: "only 1 of at least 2 classes", 6: "at most 5"} {
		_, err := newLab(t, world{texts: told(classes)}).runner(newOracle()).Classify(t.Context(), classifySpec())
		assert.ErrorContains(t, err, cause)
	}
}

func TestNoCopyOfATextIsOnTwoSidesInEitherOrder(t *testing.T) {
	for seed := range uint64(6) {
		random, w := rand.New(rand.NewPCG(seed, 1)), newWorld(seed, "2021-01-01", "2021-04-30")
		for i := range w.texts {
			w.texts[i].Title = fmt.Sprintf([]string{"story %d", "STORY  %d", "ｓｔｏｒｙ%d"}[random.IntN(3)], random.IntN(400))
			w.texts[i].Body = []string{"", "", fmt.Sprint("a body that the plugin never reads ", i)}[random.IntN(3)]
		}
		plugin, spec := learner(sdk.LabelTarget, sdk.Shape{}), classifySpec()
		spec.Order = []string{study.ByTime, study.Shuffled}[seed%2]
		c := newLab(t, world{texts: w.texts}).classify(plugin, spec)
		for _, tested := range plugin.scored[0].Documents {
			assert.NotContains(t, plugin.fits[0].Documents, tested)
		}
		accounted := c.Train.Samples + c.Validation.Samples + c.Test.Samples
		for _, count := range c.LeftOut {
			accounted += count.Count
		}
		assert.Equal(t, len(w.texts), accounted)
		assert.Equal(t, spec.Order == study.Shuffled, strings.Contains(fmt.Sprint(c.Warnings), "were shuffled"))
	}
}

func TestAPlaceholderBodyMakesNoDuplicates(t *testing.T) {
	texts := told(2)
	for i := range texts {
		texts[i].Body = "详见附件"
	}
	assert.Empty(t, newLab(t, world{texts: texts}).classify(newOracle(), classifySpec()).LeftOut)
}

func TestAShuffledSplitDependsOnNeitherImportOrderNorSeed(t *testing.T) {
	texts, spec := told(2), classifySpec()
	spec.Order = study.Shuffled
	first := newLab(t, world{texts: texts}).classify(newOracle(), spec)
	slices.Reverse(texts)
	spec.Seed = 5
	assert.Equal(t, first.Test.Digest, newLab(t, world{texts: texts}).classify(newOracle(), spec).Test.Digest)
	assert.NotEqual(t, first.Test.Digest, newLab(t, world{texts: texts}).classify(newOracle(), classifySpec()).Test.Digest)
}

func TestAnotherCorpusIsTestedWithoutTheTextsThatTrainingHas(t *testing.T) {
	texts := told(2)
	texts[3].Body = "Orders are up in every region."
	l, spec := newLab(t, world{texts: texts}), classifySpec()
	l.addTexts("other", "", corpus.Text{Title: " " + texts[0].Title, Label: "negative"}, corpus.Text{Title: "９ 1 0.609", Label: "positive"},
		corpus.Text{Title: "99 1 0.9", Body: "ORDERS  are up in every region.", Label: "positive"}, corpus.Text{Title: texts[59].Title, Label: "positive"},
		corpus.Text{Title: "100 1 0.9", Label: "positive"}, corpus.Text{Title: "101 1 0.9", Label: "negative"}, corpus.Text{Title: "102 1 0.9", Label: "neutral"})
	spec.TestTexts = "other"
	c := l.classify(newOracle(), spec)
	assert.Equal(t, "4 test texts that are also in the training corpus, 1 test labels that training lacks", c.LeftOut.String())
	assert.Equal(t, [][]int{{0, 1}, {0, 1}}, c.Test.Confusion)
	assert.Equal(t, []int{54, 6}, []int{c.Train.Samples, c.Validation.Samples})
	assert.Contains(t, fmt.Sprint(c.Warnings), `"negative" as "0", "positive" as "1"`)

	l.addTexts("copy", "", texts[:5]...)
	spec.TestTexts = "copy"
	_, err := l.runner(newOracle()).Classify(t.Context(), spec)
	assert.ErrorContains(t, err, "5 test texts that are also in the training corpus")
}

func TestAReportPluginIsClassifiedWithoutItsForecasts(t *testing.T) {
	w := half2021()
	for i := range w.texts {
		w.texts[i].Label, w.texts[i].Body = fmt.Sprint(i%2), fmt.Sprintf("订单饱满。我们预计2021年归母净利润为%d亿元。", i+1)
	}
	l, plugin := newLab(t, w), learner(sdk.RevisionTarget, sdk.Shape{})
	plugin.plan.Reports, plugin.plan.Fields = true, []sdk.Field{sdk.Title, sdk.Body}
	l.classify(plugin, classifySpec())
	for _, d := range slices.Concat(plugin.fits[0].Documents, plugin.scored[0].Documents) {
		assert.Equal(t, "订单饱满。", d.Body)
	}
	_, err := l.runner(&spy{plan: sdk.Plan{Fields: []sdk.Field{sdk.Revision}}}).Classify(t.Context(), classifySpec())
	assert.ErrorContains(t, err, "scores revisions")
}

func TestCorrectionsTrainAClassifierAndCanBeWithdrawn(t *testing.T) {
	texts := told(2)
	texts[1].Label = ""
	l, plugin, spec := newLab(t, world{texts: texts}), newOracle(), classifySpec()
	spec.ScoreAll = true
	before := l.classify(plugin, spec)
	review := l.review(study.ReviewRequest{Limit: 3})
	assert.Equal(t, 50, review.Total, "all but the test texts")
	assert.Equal(t, []string{texts[0].Title, texts[1].Title}, []string{review.Texts[0].Text, review.Texts[1].Text}, "the least certain first")

	assert.Equal(t, "1", l.correct(review.Texts[0], "1").Corrected)
	l.correct(review.Texts[1], "0")
	l.correct(review.Texts[2], "0") // confirms it
	assert.Equal(t, 2, l.compare("c").Classifiers[0].Pending)
	after := l.classify(plugin, spec)
	assert.Equal(t, []int{1, 0, 0}, []int{plugin.fits[1].Train[0].Class, plugin.fits[1].Train[1].Class, plugin.fits[1].Train[2].Class})
	assert.Equal(t, []any{2, 0, before.Test.Digest, 2}, []any{after.Corrections, after.Pending, after.Test.Digest, after.Attempts})

	l.correct(review.Texts[0], "")
	l.correct(review.Texts[1], "")
	assert.Equal(t, before.Fit, l.classify(plugin, spec).Fit)
	history, err := l.workspace.Corrections(t.Context(), "news")
	require.NoError(t, err)
	assert.Len(t, history, 5, "every version stays")

	_, err = study.Correct(t.Context(), l.workspace, study.Correction{Classifier: "c", Document: review.Texts[0].Document, Label: "great"})
	assert.ErrorContains(t, err, `its classes are ["0" "1"]`)
}

func TestACorrectedTestLabelIsReportedAtOnceAndMovesNoFigure(t *testing.T) {
	texts := told(2)
	texts[58].Title = "58 1 0.9"
	l, plugin := newLab(t, world{texts: texts}), newOracle()
	before := l.classify(plugin, classifySpec())
	assert.Nil(t, before.Test.Corrected)
	mistakes := l.review(study.ReviewRequest{Part: "test", Order: "mistakes"}).Texts
	require.Len(t, mistakes, 1)
	l.correct(mistakes[0], "1")
	for _, c := range []study.Classification{l.compare("c").Classifiers[0], l.classify(plugin, classifySpec())} {
		assert.Equal(t, &study.Corrected{Labels: 1, Accuracy: 1}, c.Test.Corrected)
		assert.Equal(t, []any{0.9, before.Fit, 0}, []any{c.Test.Accuracy, c.Fit, c.Pending})
	}
}

func TestCorrectionsNeverReachAWalkForwardRun(t *testing.T) {
	l, all := newLab(t, half2021()), classifySpec()
	before, _ := l.run(learner(sdk.LabelTarget, sdk.Shape{}), spec())
	require.Positive(t, before.Folds)
	all.ScoreAll = true
	l.classify(learner(sdk.LabelTarget, sdk.Shape{}), all)
	for _, v := range l.review(study.ReviewRequest{Limit: 40}).Texts {
		l.correct(v, map[string]string{"0": "1", "1": "0"}[v.Label])
	}
	assert.Equal(t, 40, l.classify(learner(sdk.LabelTarget, sdk.Shape{}), all).Corrections)
	after, _ := l.run(learner(sdk.LabelTarget, sdk.Shape{}), spec())
	assert.Equal(t, []any{before.DataHash, before.Folds}, []any{after.DataHash, after.Reused})
}

func TestClassifiersAreComparedOnTheTextsThatTheyShare(t *testing.T) {
	l, wide := newLab(t, world{texts: told(2)}), classifySpec()
	l.classify(newOracle(), classifySpec())
	wide.Name, wide.Split = "wide", "3:1:2"
	assert.Equal(t, 20, l.classify(learner(sdk.LabelTarget, sdk.Shape{}), wide).Test.Samples) // its scores are all positive
	r := l.compare("wide", "c")
	assert.Equal(t, []any{10, 0.5, 1.0}, []any{r.Samples, r.Shared[0].Accuracy, r.Shared[1].Accuracy})
	assert.Equal(t, []any{"c", 5, 0}, []any{r.Pairs[0].First, r.Pairs[0].OnlyFirst, r.Pairs[0].OnlySecond})
	assert.InDelta(t, 2.0/32, r.Pairs[0].Adjusted, 1e-12)

	l.addTexts("three", "", told(3)...)
	wide.Texts = "three"
	l.classify(newOracle(), wide)
	_, err := study.CompareClassifiers(t.Context(), l.workspace, []string{"c", "wide"})
	assert.ErrorContains(t, err, "cannot be compared")
}

func TestTheWordsOfAClassAreThosePlantedInItsTrainingTexts(t *testing.T) {
	texts, random := told(2), rand.New(rand.NewPCG(1, 0))
	for i := range texts {
		noise := func() string { return string(rune(0x4e00 + random.IntN(5000))) }
		texts[i].Body = "公司" + noise() + []string{"业绩亏损", "中标"}[i%2] + noise() + []string{" The Loss", " the gain"}[i%2]
		if i >= 40 && i%2 == 1 {
			texts[i].Body += " later"
		}
	}
	words := newLab(t, world{texts: texts}).classify(newOracle(), classifySpec()).Words
	assert.ElementsMatch(t, []string{"业绩亏损", "loss"}, words[0].Words)
	assert.ElementsMatch(t, []string{"中标", "gain"}, words[1].Words)
}

func TestALockedPeriodIsOnNoSideOfASplit(t *testing.T) {
	l := newLab(t, newWorld(1, "2021-01-01", "2021-06-30"))
	_, err := l.workspace.Lock(t.Context(), day("2021-05-01"))
	require.NoError(t, err)
	c := l.classify(learner(sdk.LabelTarget, sdk.Shape{}), study.ClassifySpec{Model: study.Model{Plugin: "spy"}, Texts: "news"})
	assert.Equal(t, "2021-04-30", c.Test.To)
	assert.Equal(t, 2*61, c.LeftOut.Of("texts in the locked period"))
}
