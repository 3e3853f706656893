package api

import (
	"context"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/service"
	"tidings/core/locale"
)

// body carries a JSON response.
type body[T any] struct{ Body T }

// Preferences are the headers that say how a request's answer should read.
type Preferences struct {
	Language string        `header:"Accept-Language" hidden:"true"`
	Rising   locale.Rising `header:"Tidings-Rising" hidden:"true" enum:"red,green"`
}

// request carries a JSON request.
type request[T any] struct {
	Preferences
	Body T
}

// get adds an operation that reads.
func get[Out any](api huma.API, path string, read func(context.Context) (Out, error)) {
	huma.Get(api, prefix+path, func(ctx context.Context, p *Preferences) (*body[Out], error) {
		return answer(ctx, *p, func() (Out, error) { return read(ctx) })
	})
}

// post adds an operation that takes a JSON request.
func post[In, Out any](api huma.API, path string, do func(context.Context, In) (Out, error)) {
	const largestRequest = 64 << 20 // an export sends back a whole sheet
	huma.Post(api, prefix+path, func(ctx context.Context, in *request[In]) (*body[Out], error) {
		return answer(ctx, in.Preferences, func() (Out, error) { return do(ctx, in.Body) })
	}, func(o *huma.Operation) { o.MaxBodyBytes = largestRequest })
}

// answer fits an operation's result to its reader, or passes on the service's own sentence, which huma would hide.
func answer[Out any](ctx context.Context, p Preferences, operation func() (Out, error)) (*body[Out], error) {
	var out Out
	reader, err := p.reader(ctx)
	if err == nil {
		out, err = operation()
	}
	if err != nil {
		return nil, huma.Error422UnprocessableEntity(reader.Text(err.Error()))
	}
	return &body[Out]{locale.Adapt(reader, out)}, nil
}

type serviceKey struct{}

// readWithin makes the operations added after it heed a workspace's own names and market.
func readWithin(api huma.API, s *service.Service) {
	api.UseMiddleware(func(ctx huma.Context, next func(huma.Context)) { next(huma.WithValue(ctx, serviceKey{}, s)) })
}

func (p Preferences) reader(ctx context.Context) (locale.Reader, error) {
	language := locale.English
	if strings.HasPrefix(p.Language, string(locale.Chinese)) {
		language = locale.Chinese
	}
	if s, ok := ctx.Value(serviceKey{}).(*service.Service); ok {
		return s.Reader(ctx, language, p.Rising)
	}
	return locale.Reader{Language: language, Rising: p.Rising}, nil
}
