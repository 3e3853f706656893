package host

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"tidings/plugins/sdk"
)

// Process is a running plugin.
type Process struct {
	path        string
	description sdk.Description
	served      []sdk.Description
	command     *exec.Cmd
	client      *sdk.Client
	output      *output
	stop        func()
	exited      func() bool
	program     os.FileInfo // as it was at the start
}

func (h Host) launch(ctx context.Context, path string, log func(string)) (*Process, error) {
	p := &Process{path: path, output: &output{log: log}, command: exec.CommandContext(ctx, path)}
	p.description.Name = nameOf(path)
	dieWithHost(p.command)
	lowerPriority := func() {}
	if h.Yields {
		lowerPriority = prepareToYield(p.command)
	}
	supervisor := plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  sdk.Handshake(),
		Plugins:          sdk.Services(),
		Cmd:              p.command,
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		AutoMTLS:         true,
		Logger:           hclog.NewNullLogger(),
		Stderr:           p.output,
		SyncStderr:       p.output,
		SyncStdout:       p.output,
	})
	p.exited = supervisor.Exited
	p.program, _ = os.Stat(path) // if it is gone, starting it fails
	started, closed := make(chan error), make(chan struct{})
	p.stop = sync.OnceFunc(func() {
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
		if last := p.output.last(); last != "" {
			return nil, fmt.Errorf("%s did not start; its output:\n%s", path, last)
		}
		return nil, fmt.Errorf("%s did not start: %w", path, err)
	}
	lowerPriority()
	return p, nil
}

func (p *Process) connect(ctx context.Context, supervisor *plugin.Client) error {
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
func (p *Process) IsCurrent() bool {
	now, err := os.Stat(p.path)
	return !p.exited() && err == nil && p.program != nil && now.ModTime().Equal(p.program.ModTime())
}

// Description returns what the plugin says of itself.
func (p *Process) Description() sdk.Description { return p.description }

// Executable returns the path of the plugin's program.
func (p *Process) Executable() string { return p.path }

// Plan asks the plugin how to feed it.
func (p *Process) Plan(ctx context.Context, params json.RawMessage, device string) (sdk.Plan, error) {
	plan, err := p.client.Plan(ctx, p.description.Name, params, device)
	return plan, p.diagnose(ctx, err)
}

// Fit trains the plugin.
func (p *Process) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	findings, err := p.client.Fit(ctx, p.description.Name, job)
	return findings, p.diagnose(ctx, err)
}

// Score has the plugin score samples.
func (p *Process) Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	scores, err := p.client.Score(ctx, p.description.Name, job)
	return scores, p.diagnose(ctx, err)
}

// Explain has the plugin account for samples' scores.
func (p *Process) Explain(ctx context.Context, job sdk.ExplainJob) ([]sdk.Explanation, error) {
	explanations, err := p.client.Explain(ctx, p.description.Name, job)
	return explanations, p.diagnose(ctx, err)
}

// diagnose turns a failed call into the plugin's own message, or the story of its crash.
func (p *Process) diagnose(ctx context.Context, err error) error {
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
	crash := fmt.Sprintf("the plugin %s crashed (%s). Finished folds are kept: repeat the run to resume", p.description.Name, p.command.ProcessState)
	if last := p.output.last(); last != "" {
		return fmt.Errorf("%s. Its last output:\n%s", crash, last)
	}
	return fmt.Errorf("%s. It printed nothing", crash)
}
