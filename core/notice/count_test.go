package notice

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestWorkThatCannotBeCountedTellsItsTimeUntilItStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var told []string
		stop := Meanwhile(To(t.Context(), func(text string) { told = append(told, text) }), "checking")
		time.Sleep(2500 * time.Millisecond)
		stop()
		time.Sleep(time.Minute)
		assert.Equal(t, []string{"checking: 1s", "checking: 2s"}, told)
	})
}

func TestProgressIsToldOnceASecondAcrossStepsThatAreEachShorter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var told []string
		ctx := To(t.Context(), func(text string) { told = append(told, text) })
		for _, work := range []string{"reading", "testing", "drawing"} {
			done := Count(ctx, work, 8)
			for range 4 {
				time.Sleep(200 * time.Millisecond)
				done(2)
			}
		}
		assert.Equal(t, []string{"testing: 25%", "drawing: 50%"}, told)
	})
}
