package host

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"tidings/plugins/sdk"
)

// Process is a running plugin.
type Process struct {
	path        string
	description sdk.Description
	served      []sdk.Description
	child       *child
	client      *sdk.Client
	output      *output
	watchdog    *watchdog
	stop        func()
	program     os.FileInfo // as it was at the start
}

func (h Host) launch(ctx context.Context, path string, log func(string)) (*Process, error) {
	patience, err := readPatience()
	if err != nil {
		return nil, err
	}
	p := &Process{path: path, output: &output{log: log}, child: newChild(exec.CommandContext(ctx, path))}
	p.description.Name = nameOf(path)
	p.watchdog = &watchdog{patience: patience, child: p.child, output: p.output}
	dieWithHost(p.child.command)
	lowerPriority := func() {}
	if h.Yields {
		lowerPriority = prepareToYield(p.child.command)
	}
	supervisor := plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  sdk.Handshake(),
		Plugins:          sdk.Services(),
		RunnerFunc:       p.child.prepare,
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		AutoMTLS:         true,
		StartTimeout:     math.MaxInt64,                              // the watchdog tells slow from hung
		GRPCDialOptions:  []grpc.DialOption{grpc.WithIdleTimeout(0)}, // the socket is removed, so it cannot be dialled again
		Logger:           hclog.NewNullLogger(),
		Stderr:           p.output,
		SyncStderr:       p.output,
		SyncStdout:       p.output,
	})
	p.program, _ = os.Stat(path) // if it is gone, starting it fails
	started, closed := make(chan error), make(chan struct{})
	p.stop = sync.OnceFunc(func() {
		const toLeave = 2 * time.Second // go-plugin would wait for ever for a hung plugin's farewell
		defer time.AfterFunc(toLeave, p.child.kill).Stop()
		supervisor.Kill()
		close(closed)
	})
	go func() {
		// The kernel ties the plugin to the thread that starts it, so that thread must stay.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		started <- p.connect(ctx, supervisor)
		<-closed
	}()
	if err := <-started; err != nil {
		p.Close()
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if verdict := p.watchdog.verdict(); verdict != "" {
			return nil, p.withOutput(fmt.Sprintf("%s did not start, and was ended: %s", path, verdict))
		}
		if last := p.output.last(); last != "" {
			return nil, fmt.Errorf("%s did not start; its output:\n%s", path, last)
		}
		return nil, fmt.Errorf("%s did not start: %w", path, err)
	}
	lowerPriority()
	return p, nil
}

func (p *Process) connect(ctx context.Context, supervisor *plugin.Client) error {
	defer p.child.removeSocket()
	defer p.watchdog.watch(ctx, starting)()
	protocol, err := supervisor.Client()
	if err != nil {
		return err
	}
	service, err := protocol.Dispense(sdk.ServiceName)
	if err != nil {
		return err
	}
	p.client = service.(*sdk.Client)
	p.served, err = p.client.Describe(ctx)
	return err
}

// Close ends the process and waits for it.
func (p *Process) Close() { p.stop() }

// IsCurrent reports whether the process still runs, and its program has not been replaced since it started.
func (p *Process) IsCurrent() bool { return !p.child.hasEnded() && !p.IsReplaced() }

// IsReplaced reports whether its program has changed since it started.
func (p *Process) IsReplaced() bool {
	now, err := os.Stat(p.path)
	return err != nil || p.program == nil || !now.ModTime().Equal(p.program.ModTime())
}

// Description returns what the plugin says of itself.
func (p *Process) Description() sdk.Description { return p.description }

// Executable returns the path of the plugin's program.
func (p *Process) Executable() string { return p.path }

// Plan asks the plugin how to feed it.
func (p *Process) Plan(ctx context.Context, params json.RawMessage, device string) (sdk.Plan, error) {
	defer p.watchdog.watch(ctx, working)()
	plan, err := p.client.Plan(ctx, p.description.Name, params, device)
	return plan, p.diagnose(ctx, err)
}

// Fit trains the plugin.
func (p *Process) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	defer p.watchdog.watch(ctx, working)()
	job.Report = p.watchdog.hearing(job.Report)
	findings, err := p.client.Fit(ctx, p.description.Name, job)
	return findings, p.diagnose(ctx, err)
}

// Score has the plugin score samples.
func (p *Process) Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	defer p.watchdog.watch(ctx, working)()
	job.Report = p.watchdog.hearing(job.Report)
	scores, err := p.client.Score(ctx, p.description.Name, job)
	return scores, p.diagnose(ctx, err)
}

// Explain has the plugin account for samples' scores.
func (p *Process) Explain(ctx context.Context, job sdk.ExplainJob) ([]sdk.Explanation, error) {
	defer p.watchdog.watch(ctx, working)()
	job.Report = p.watchdog.hearing(job.Report)
	explanations, err := p.client.Explain(ctx, p.description.Name, job)
	return explanations, p.diagnose(ctx, err)
}

// diagnose turns a failed call into the plugin's own message, or the story of its crash.
func (p *Process) diagnose(ctx context.Context, err error) error {
	if deadline, ok := ctx.Deadline(); ok && err != nil && time.Now().After(deadline) {
		<-ctx.Done() // the plugin's copy of the deadline may pass a moment before ours
	}
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case status.Code(err) == codes.FailedPrecondition:
		return fmt.Errorf("%w: %s", sdk.ErrUnfit, strings.TrimPrefix(status.Convert(err).Message(), sdk.ErrUnfit.Error()+": "))
	case status.Code(err) != codes.Unavailable && status.Code(err) != codes.Canceled:
		return fmt.Errorf("%s: %s", p.description.Name, status.Convert(err).Message())
	}
	p.Close() // which also drains its output
	if verdict := p.watchdog.verdict(); verdict != "" {
		return p.withOutput(fmt.Sprintf("the plugin %s hung, and was ended: %s. Finished folds are kept: repeat the run to resume", p.description.Name, verdict))
	}
	return p.withOutput(fmt.Sprintf("the plugin %s crashed (%s). Finished folds are kept: repeat the run to resume", p.description.Name, p.child.command.ProcessState))
}

func (p *Process) withOutput(story string) error {
	if last := p.output.last(); last != "" {
		return fmt.Errorf("%s. Its last output:\n%s", story, last)
	}
	return fmt.Errorf("%s. It printed nothing", story)
}
