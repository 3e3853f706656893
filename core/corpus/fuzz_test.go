package corpus_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tidings/core/corpus"
)

func FuzzEveryLabelFallsBetweenMinusOneAndOne(f *testing.F) {
	for _, seed := range []string{"0,1", "1,3,5", "-1,0.5", "利好,neutral", "1e308,-1e308", "NaN,Inf", "after:30"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, list string) {
		if known, err := corpus.ParseKnown(list); err == nil {
			require.GreaterOrEqual(t, known.Days, 0)
		}
		labels := strings.Split(list, ",")
		scale, err := corpus.InferScale(labels)
		if err != nil {
			return
		}
		for _, label := range labels {
			polarity, err := scale.Polarity(label)
			require.False(t, err != nil && corpus.IsNumber(label), err)
			require.True(t, polarity >= -1 && polarity <= 1, "%q is %v", label, polarity)
		}
	})
}
