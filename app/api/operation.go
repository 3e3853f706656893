package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"
)

// body carries a JSON request or response.
type body[T any] struct{ Body T }

// get adds an operation that reads.
func get[Out any](api huma.API, path string, read func(context.Context) (Out, error)) {
	huma.Get(api, prefix+path, func(ctx context.Context, _ *struct{}) (*body[Out], error) {
		out, err := read(ctx)
		return &body[Out]{out}, refusal(err)
	})
}

// post adds an operation that takes a JSON request.
func post[In, Out any](api huma.API, path string, do func(context.Context, In) (Out, error)) {
	const largestRequest = 64 << 20 // an export sends back a whole sheet
	huma.Post(api, prefix+path, func(ctx context.Context, in *body[In]) (*body[Out], error) {
		out, err := do(ctx, in.Body)
		return &body[Out]{out}, refusal(err)
	}, func(o *huma.Operation) { o.MaxBodyBytes = largestRequest })
}

// refusal passes on the service's own sentence, which huma would hide.
func refusal(err error) error {
	if err == nil {
		return nil
	}
	return huma.Error422UnprocessableEntity(err.Error())
}
