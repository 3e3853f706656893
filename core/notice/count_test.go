package notice

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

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
