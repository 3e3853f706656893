package sdk

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"google.golang.org/grpc"

	"tidings/plugins/proto"
)

// Client is the host's end of the wire. Plugin authors do not need it.
type Client struct {
	wire proto.PluginClient
}

type clientStream = grpc.BidiStreamingClient[proto.Input, proto.Output]

// Describe lists the plugins that the executable serves.
func (c *Client) Describe(ctx context.Context) ([]Description, error) {
	response, err := c.wire.Describe(ctx, &proto.DescribeRequest{})
	return convert(response.GetPlugins(), decodeDescription), err
}

// Plan calls the named plugin's Plan.
func (c *Client) Plan(ctx context.Context, name string, params json.RawMessage, device string) (Plan, error) {
	response, err := c.wire.Plan(ctx, &proto.PlanRequest{Name: name, ParamsJson: string(params), Device: device})
	if err != nil {
		return Plan{}, err
	}
	return decodePlan(response), nil
}

// Fit calls the named plugin's Fit.
func (c *Client) Fit(ctx context.Context, name string, job FitJob) ([]Finding, error) {
	stream, err := c.wire.Fit(ctx)
	if err != nil {
		return nil, err
	}
	header := encodeJob(name, job.Job)
	header.Seed, header.Classes = job.Seed, convert(job.Classes, encodeClass)
	output, err := exchange(stream, header, job.Job, func() error {
		return errors.Join(
			inBatches(job.Train, encodeExample, func(batch []*proto.Example) error {
				return stream.Send(&proto.Input{Train: batch})
			}),
			inBatches(job.Validation, encodeExample, func(batch []*proto.Example) error {
				return stream.Send(&proto.Input{Validation: batch})
			}))
	})
	return convert(output.GetFindings(), decodeFinding), err
}

// Score calls the named plugin's Score.
func (c *Client) Score(ctx context.Context, name string, job ScoreJob) ([]Score, error) {
	stream, err := c.wire.Score(ctx)
	if err != nil {
		return nil, err
	}
	header := encodeJob(name, job.Job)
	header.Embed = job.Embed
	output, err := exchangeSamples(stream, header, job)
	return convert(output.GetScores(), decodeScore), err
}

// Explain calls the named plugin's Explain.
func (c *Client) Explain(ctx context.Context, name string, job ExplainJob) ([]Explanation, error) {
	stream, err := c.wire.Explain(ctx)
	if err != nil {
		return nil, err
	}
	header := encodeJob(name, job.Job)
	header.Method, header.OptionsJson = job.Method, string(job.Options)
	output, err := exchangeSamples(stream, header, job.ScoreJob)
	return convert(output.GetExplanations(), decodeExplanation), err
}

func exchangeSamples(stream clientStream, header *proto.Job, job ScoreJob) (*proto.Output, error) {
	return exchange(stream, header, job.Job, func() error {
		return inBatches(job.Samples, encodeSample, func(batch []*proto.Sample) error {
			return stream.Send(&proto.Input{Samples: batch})
		})
	})
}

// exchange sends a job, relays its progress and gathers the rest of its output.
func exchange(stream clientStream, header *proto.Job, job Job, sendSamples func() error) (*proto.Output, error) {
	err := errors.Join(
		stream.Send(&proto.Input{Job: header}),
		inBatches(job.Documents, encodeDocument, func(batch []*proto.Document) error {
			return stream.Send(&proto.Input{Documents: batch})
		}),
		sendSamples(),
		stream.CloseSend())
	if err != nil && !errors.Is(err, io.EOF) { // on io.EOF, Recv gives the real cause
		return nil, err
	}
	all := &proto.Output{}
	for {
		output, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return all, nil
		}
		if err != nil {
			return nil, err
		}
		if output.Progress != nil {
			job.Report(decodeProgress(output.Progress))
		}
		all.Findings = append(all.Findings, output.Findings...)
		all.Scores = append(all.Scores, output.Scores...)
		all.Explanations = append(all.Explanations, output.Explanations...)
	}
}
