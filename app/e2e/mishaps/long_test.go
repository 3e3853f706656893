//go:build linux && long

package mishaps_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTwoHundredKills(t *testing.T) {
	total := fire(t,
		volley{"import prices", "host", 20}, volley{"import texts", "host", 20}, volley{"migration", "host", 20},
		volley{"export", "host", 20}, volley{"report", "host", 8}, volley{"backup", "host", 10}, volley{"clean", "host", 10},
		volley{"today", "host", 18}, volley{"today", "plugin", 6},
		volley{"ngram", "host", 14}, volley{"ngram", "plugin", 10},
		volley{"rpnn", "host", 12}, volley{"rpnn", "plugin", 10}, // libtorch
		volley{"rpbf", "host", 12}, volley{"rpbf", "plugin", 10}, // XGBoost
	)
	t.Logf("in all: %+v", total)
	assert.Equal(t, 200, total.landed)
}

func TestEveryLevelOfAFullDisk(t *testing.T) {
	if !mayMount(t) {
		return
	}
	start := demo(t)
	for _, name := range []string{"import prices", "import texts", "migration", "export", "backup", "today", "ngram", "rpnn", "rpbf"} {
		failures := fill(t, prepare(t, start, name), name, 1.6)
		t.Logf("%-13s had no room at %d levels", name, failures)
		assert.Positive(t, failures, name)
	}
}
