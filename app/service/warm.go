package service

import (
	"context"
	"slices"
	"time"

	"tidings/core/host"
	"tidings/core/study"
)

const (
	warmPlugins = 2 // for two runs side by side
	warmFor     = 10 * time.Minute
)

// warmth keeps the last plugins to explain running, with their models loaded. They answer one question at a time.
type warmth struct {
	life    context.Context // of the processes, which outlive requests
	end     context.CancelFunc
	turn    chan struct{} // full while the rest is in use
	plugins []warmPlugin  // the latest last
	idle    *time.Timer
}

type warmPlugin struct {
	process *host.Process
	runner  study.Runner
}

func newWarmth() *warmth {
	w := &warmth{turn: make(chan struct{}, 1)}
	w.life, w.end = context.WithCancel(context.Background())
	w.idle = time.AfterFunc(warmFor, w.cool)
	return w
}

// cool ends the processes, once they are not in use.
func (w *warmth) cool() {
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	w.idle.Stop()
	w.keep(0)
}

func (w *warmth) keep(count int) {
	for len(w.plugins) > count {
		w.plugins[0].process.Close()
		w.plugins = w.plugins[1:]
	}
}

func (w *warmth) close() {
	w.end()
	w.cool()
}

// withWarmRunner is withRunner for a use that may soon be repeated.
func withWarmRunner[T any](ctx context.Context, s *Service, plugin string, use func(study.Runner) (T, error)) (none T, err error) {
	w := s.warmth
	select {
	case w.turn <- struct{}{}:
		defer func() { <-w.turn }()
	case <-ctx.Done():
		return none, ctx.Err()
	}
	w.idle.Stop()
	defer w.idle.Reset(warmFor)
	p, err := s.takeWarm(plugin)
	if err != nil {
		return none, err
	}
	w.plugins = append(w.plugins, p)
	return use(p.runner)
}

// takeWarm removes a plugin from the warm ones, or else starts it.
func (s *Service) takeWarm(name string) (p warmPlugin, err error) {
	w := s.warmth
	if i := slices.IndexFunc(w.plugins, func(p warmPlugin) bool { return p.process.Description().Name == name }); i >= 0 {
		if p, w.plugins = w.plugins[i], slices.Delete(slices.Clone(w.plugins), i, i+1); p.process.IsCurrent() {
			return p, nil
		}
		p.process.Close()
	}
	w.keep(warmPlugins - 1)
	if p.process, err = s.host.Start(w.life, name, func(string) {}); err != nil {
		return p, err
	}
	if p.runner, err = (study.Runner{Workspace: s.workspace, Plugin: p.process, Report: func(study.Progress) {}}).Warm(); err != nil {
		p.process.Close()
	}
	return p, err
}
