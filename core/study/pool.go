package study

import (
	"context"
	"errors"
	"sync"

	"tidings/plugins/sdk"
)

// pool gives each call that fits or scores a process to itself, and starts one only when all are busy.
type pool struct {
	Plugin
	another func(context.Context) (Plugin, func(), error)
	lasting context.Context // outlives the lanes, so that their processes end in good order
	mutex   sync.Mutex
	idle    []Plugin
	closers []func()
}

func (p *pool) Fit(ctx context.Context, job sdk.FitJob) ([]sdk.Finding, error) {
	return borrow(p, func(plugin Plugin) ([]sdk.Finding, error) { return plugin.Fit(ctx, job) })
}

func (p *pool) Score(ctx context.Context, job sdk.ScoreJob) ([]sdk.Score, error) {
	return borrow(p, func(plugin Plugin) ([]sdk.Score, error) { return plugin.Score(ctx, job) })
}

func borrow[T any](p *pool, use func(Plugin) (T, error)) (result T, err error) {
	plugin, err := p.take()
	if err != nil {
		return result, err
	}
	if result, err = use(plugin); err == nil || errors.Is(err, sdk.ErrUnfit) { // after any other, it may be dead
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.idle = append(p.idle, plugin)
	}
	return result, err
}

func (p *pool) take() (Plugin, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		plugin := p.idle[last]
		p.idle = p.idle[:last]
		return plugin, nil
	}
	plugin, closer, err := p.another(p.lasting)
	if err == nil {
		p.closers = append(p.closers, closer)
	}
	return plugin, err
}

func (p *pool) close() {
	for _, closer := range p.closers {
		closer()
	}
}
