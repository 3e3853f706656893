package sdk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"tidings/plugins/proto"
)

// Serve answers the host until it is done or gone. Print nothing to standard
// output before calling it; lines on standard error reach the user as the log.
func Serve(plugins ...Plugin) {
	go exitWithParent()
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: Handshake(),
		Plugins:         Services(plugins...),
		GRPCServer:      withDirectOutput(os.Stderr),
		Logger:          hclog.NewNullLogger(),
	})
}

// withDirectOutput points the output back at the real standard error on the
// first call. go-plugin relays it through gRPC, which loses a crash's last lines.
func withDirectOutput(stderr *os.File) func([]grpc.ServerOption) *grpc.Server {
	restore := sync.OnceFunc(func() { os.Stdout, os.Stderr = stderr, stderr })
	first := func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
		restore()
		return handle(ctx, request)
	}
	return func(options []grpc.ServerOption) *grpc.Server {
		return grpc.NewServer(append(options, grpc.UnaryInterceptor(first))...)
	}
}

// exitWithParent ends the process once it is orphaned, which go-plugin does not.
func exitWithParent() {
	parent := os.Getppid()
	if process, err := os.FindProcess(parent); err == nil && runtime.GOOS == "windows" { // where an orphan keeps its parent's id
		if _, err := process.Wait(); err == nil {
			os.Exit(1)
		}
	}
	for os.Getppid() == parent {
		time.Sleep(200 * time.Millisecond)
	}
	os.Exit(1)
}

type server struct {
	proto.UnimplementedPluginServer
	plugins []Plugin
}

type serverStream = grpc.BidiStreamingServer[proto.Input, proto.Output]

func (s *server) find(name string) (Plugin, error) {
	for _, p := range s.plugins {
		if p.Describe().Name == name {
			return p, nil
		}
	}
	return nil, fmt.Errorf("this program serves no plugin named %q", name)
}

func (s *server) Describe(context.Context, *proto.DescribeRequest) (*proto.DescribeResponse, error) {
	describe := func(p Plugin) *proto.Description {
		description := p.Describe()
		_, description.Explains = p.(Explainer)
		description.Methods = slices.Concat(description.Methods, limeMethods())
		return encodeDescription(description)
	}
	return &proto.DescribeResponse{Plugins: convert(s.plugins, describe)}, nil
}

func (s *server) Plan(ctx context.Context, request *proto.PlanRequest) (*proto.PlanResponse, error) {
	p, err := s.find(request.Name)
	if err != nil {
		return nil, err
	}
	plan, err := p.Plan(ctx, json.RawMessage(request.ParamsJson), request.Device)
	return encodePlan(plan), err
}

func (s *server) Fit(stream serverStream) error {
	p, input, job, err := s.receive(stream)
	if err != nil {
		return err
	}
	learner, ok := p.(Learner)
	if !ok {
		return fmt.Errorf("%s does not train", input.Job.Name)
	}
	findings, err := learner.Fit(stream.Context(), FitJob{
		Job:        job,
		Seed:       input.Job.Seed,
		Classes:    convert(input.Job.Classes, decodeClass),
		Train:      convert(input.Train, decodeExample),
		Validation: convert(input.Validation, decodeExample),
	})
	if errors.Is(err, ErrUnfit) {
		return status.Error(codes.FailedPrecondition, err.Error())
	} else if err != nil {
		return err
	}
	return inBatches(findings, encodeFinding, func(batch []*proto.Finding) error {
		return stream.Send(&proto.Output{Findings: batch})
	})
}

func (s *server) Score(stream serverStream) error {
	p, input, job, err := s.receive(stream)
	if err != nil {
		return err
	}
	scores, err := p.Score(stream.Context(), ScoreJob{Job: job, Samples: convert(input.Samples, decodeSample), Embed: input.Job.Embed})
	if err != nil {
		return err
	}
	return inBatches(scores, encodeScore, func(batch []*proto.Score) error {
		return stream.Send(&proto.Output{Scores: batch})
	})
}

func (s *server) Explain(stream serverStream) error {
	p, input, job, err := s.receive(stream)
	if err != nil {
		return err
	}
	explanations, err := Explain(stream.Context(), p, ExplainJob{
		ScoreJob: ScoreJob{Job: job, Samples: convert(input.Samples, decodeSample)},
		Method:   input.Job.Method,
		Options:  json.RawMessage(input.Job.OptionsJson),
	})
	if err != nil {
		return err
	}
	return inBatches(explanations, encodeExplanation, func(batch []*proto.Explanation) error {
		return stream.Send(&proto.Output{Explanations: batch})
	})
}

// receive reads a whole job from the stream.
func (s *server) receive(stream serverStream) (Plugin, *proto.Input, Job, error) {
	input, err := stream.Recv()
	for err == nil {
		var more *proto.Input
		more, err = stream.Recv()
		input.Documents = append(input.Documents, more.GetDocuments()...)
		input.Train = append(input.Train, more.GetTrain()...)
		input.Validation = append(input.Validation, more.GetValidation()...)
		input.Samples = append(input.Samples, more.GetSamples()...)
	}
	if !errors.Is(err, io.EOF) {
		return nil, nil, Job{}, err
	}
	p, err := s.find(input.GetJob().GetName())
	if err != nil {
		return nil, nil, Job{}, err
	}
	job := decodeJob(input.Job)
	job.Documents = convert(input.Documents, decodeDocument)
	var sending sync.Mutex
	job.Report = func(progress Progress) {
		sending.Lock()
		defer sending.Unlock()
		_ = stream.Send(&proto.Output{Progress: encodeProgress(progress)}) // a broken stream cancels the job's context
	}
	return p, input, job, nil
}
