//go:build linux

package window_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"tidings/plugins/sdk"
)

const (
	// pluginProgram is the name under which the test's own program takes the place of the demo's first learner.
	pluginProgram = "tidings-plugin-ngram"
	// stallVariable names the file that the plugin writes its process id to as it stalls.
	stallVariable = "TIDINGS_TEST_STALL"
)

func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == pluginProgram {
		sdk.Serve(&staller{})
		return
	}
	m.Run()
}

// staller never finishes its second fold, so a run is under way however fast the machine is.
type staller struct{ fits int }

func (*staller) Describe() sdk.Description {
	return sdk.Description{Name: "ngram", Version: "1", Devices: []string{sdk.DeviceCPU}, Schema: sdk.SchemaOf(struct{}{})}
}

func (*staller) Plan(context.Context, json.RawMessage, string) (sdk.Plan, error) {
	return sdk.Plan{
		Fields:      []sdk.Field{sdk.Title},
		Target:      sdk.Target{Kind: sdk.LabelOrReturn, Horizon: 5},
		Aggregation: sdk.Aggregation{Kind: sdk.DecayedSum, Days: 30},
	}, nil
}

func (s *staller) Fit(ctx context.Context, _ sdk.FitJob) ([]sdk.Finding, error) {
	s.fits++
	if marker := os.Getenv(stallVariable); s.fits == 2 && marker != "" {
		if err := os.WriteFile(marker, []byte(strconv.Itoa(os.Getpid())), 0o600); err != nil {
			return nil, err
		}
		<-ctx.Done()
	}
	return nil, ctx.Err()
}

func (*staller) Score(_ context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	scores := make([]sdk.Score, len(job.Samples))
	for i, sample := range job.Samples {
		scores[i].Value = float64(len(job.Documents[sample.Items[0].Document].Text()))
	}
	return scores, nil
}
