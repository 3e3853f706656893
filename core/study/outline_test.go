package study_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/core/figure"
	"tidings/core/market"
	"tidings/core/study"
	"tidings/plugins/sdk"
)

func TestAnOutlineHasTheFoldsOfTheRunAndTheDaysThatItsPluginSaw(t *testing.T) {
	l, random := newLab(t, newWorld(3, "2021-01-01", "2021-09-20")), rand.New(rand.NewPCG(8, 0))
	for i, target := range []sdk.TargetKind{sdk.ReturnTarget, sdk.LabelTarget, sdk.PublicationTarget, sdk.ReturnTarget, sdk.ReturnTarget, sdk.ReturnTarget} {
		s, shape := spec(), sdk.Shape{}
		s.Name, s.TrainMonths, s.TestMonths = fmt.Sprint(i), 3+random.IntN(3), 1+random.IntN(3)
		switch i {
		case 3:
			shape.Days, s.Horizon = 5, 1+random.IntN(10)
		case 4:
			s.Start, s.TrainMonths, s.TestMonths = "2020-09-15", 3, 1 // the first folds have too little
		case 5:
			s.Grid = study.Grid{"depth": {"3", "4"}}
		}
		plugin := learner(target, shape)
		outline, err := l.runner(plugin).Outline(t.Context(), s)
		require.NoError(t, err)
		require.Empty(t, plugin.fits)
		require.Empty(t, plugin.scored)
		_, err = l.workspace.FactorInfo(t.Context(), s.Name)
		require.Error(t, err)

		record, _ := l.run(plugin, s)
		require.NotEmpty(t, outline)
		fits := plugin.fits
		for f, fold := range record.Schedule {
			if fold.Skipped == "" {
				dayOf := func(examples []sdk.Example, i int) string { return market.Date(examples[i].Day).String() }
				train, validation := fits[0].Train, fits[0].Validation
				assert.Equal(t, []string{dayOf(train, 0), dayOf(train, len(train)-1), dayOf(validation, 0), dayOf(validation, len(validation)-1)},
					[]string{fold.TrainFrom, fold.TrainTo, fold.ValidationFrom, fold.ValidationTo})
				fits = fits[1:]
			}
			record.Schedule[f].Fit, record.Schedule[f].Seconds = "", 0
		}
		assert.Equal(t, record.Schedule, outline, "case %d", i)
	}
}

func TestATimelinesPurgeIsTheDaysWhoseReturnsEndTooLate(t *testing.T) {
	l := newLab(t, newWorld(3, "2021-01-01", "2021-04-20"))
	outline, err := l.runner(learner(sdk.ReturnTarget, sdk.Shape{Days: 10})).Outline(t.Context(), spec())
	require.NoError(t, err)
	lane := figure.NewFolds(outline, nil).Lanes[0]
	var roles []string
	for _, span := range lane {
		roles = append(roles, span.Role)
	}
	require.Equal(t, []string{"train", "purge", "validation", "purge", "test"}, roles)
	// A sample of Thursday 25 March trades on Friday, and its 3-day return ends on Wednesday 31, the last day before the test.
	assert.Equal(t, []string{"2021-03-25", "2021-03-26", "2021-03-31", "2021-04-01", "2021-04-20"}, []string{lane[2].To, lane[3].From, lane[3].To, lane[4].From, lane[4].To})
}

func TestAnOutlineRefusesWhatTheRunWould(t *testing.T) {
	l, s := newLab(t, newWorld(3, "2021-01-01", "2021-03-20")), spec()
	plugin := learner(sdk.ReturnTarget, sdk.Shape{})
	_, err := l.runner(plugin).Outline(t.Context(), s)
	assert.ErrorContains(t, err, "too little history")
	assert.Equal(t, l.fail(plugin, s), err)
}
