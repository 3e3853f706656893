package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tidings/plugins/internal/hub"
	"tidings/plugins/sdk"
)

// residentMB measures the process without Go's garbage.
func residentMB(t *testing.T) float64 {
	debug.FreeOSMemory()
	statm, err := os.ReadFile("/proc/self/statm")
	require.NoError(t, err)
	var size, resident int
	_, err = fmt.Sscan(string(statm), &size, &resident)
	require.NoError(t, err)
	return float64(resident*os.Getpagesize()) / 1e6
}

func TestMemoryIsFlatOverAThousandSteps(t *testing.T) {
	folder := os.Getenv("TIDINGS_BERT_REFERENCE")
	if folder == "" {
		t.Skip("run make check-bert")
	}
	const steps, model = 1000, "google/bert_uncased_L-2_H-128_A-2"
	p := with(t, `{"epochs":1,"checks_per_epoch":10,"patience":0}`)
	p.Model = model
	texts := readJSON[reference](t, filepath.Join(folder, filepath.Base(model)+".tokens.json")).Texts
	tweets := labelled{Texts: texts[len(texts)-steps*p.BatchSize:]}
	for _, text := range tweets.Texts {
		tweets.Classes = append(tweets.Classes, len(text)%2)
	}
	job := fitJob(t, p, twoClasses(), tweets, labelled{tweets.Texts[:256], tweets.Classes[:256]})

	var resident []float64
	job.Report = func(progress sdk.Progress) {
		if progress.Done%100 == 0 {
			resident = append(resident, residentMB(t))
		}
	}
	_, err := newPlugin(hub.FromEnvironment(io.Discard)).Fit(t.Context(), job)
	require.NoError(t, err)
	require.Len(t, resident, 10)
	t.Logf("resident MB every 100 steps: %.0f", resident)
	assert.Less(t, resident[9], 1.05*resident[1])
}
