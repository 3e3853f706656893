package service

import (
	"context"
	"sync"
	"time"

	"tidings/core/host"
	"tidings/core/study"
)

const warmFor = 10 * time.Minute

// warmth keeps what answered the last questions ready for the next: the plugins running, with their models loaded, and the drill's memory.
type warmth struct {
	life    context.Context // of the processes, which outlive requests
	end     context.CancelFunc
	mutex   sync.Mutex
	plugins map[string]*warmPlugin
	drillMemory
}

// warmPlugin answers one question at a time, so a slow model keeps no other plugin waiting.
type warmPlugin struct {
	turn    chan struct{} // full while the rest is in use
	process *host.Process // nil while it is cold
	runner  study.Runner
	idle    *time.Timer
}

func newWarmth() *warmth {
	w := &warmth{plugins: map[string]*warmPlugin{}, drillMemory: newDrillMemory()}
	w.life, w.end = context.WithCancel(context.Background())
	return w
}

func (w *warmth) plugin(name string) *warmPlugin {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.plugins[name] == nil {
		p := &warmPlugin{turn: make(chan struct{}, 1)}
		p.idle, w.plugins[name] = time.AfterFunc(warmFor, p.cool), p
	}
	return w.plugins[name]
}

func (w *warmth) close() {
	w.end()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, p := range w.plugins {
		p.cool()
	}
}

// cool ends the process, once it is not in use.
func (p *warmPlugin) cool() {
	p.turn <- struct{}{}
	defer func() { <-p.turn }()
	p.idle.Stop()
	p.stop()
}

func (p *warmPlugin) stop() {
	if p.process != nil {
		p.process.Close()
		p.process = nil
	}
}

// withWarmRunner is withRunner for a use that may soon be repeated.
func withWarmRunner[T any](ctx context.Context, s *Service, plugin string, use func(study.Runner) (T, error)) (none T, err error) {
	p := s.warmth.plugin(plugin)
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return none, ctx.Err()
	}
	release, err := s.workspace.Use(ctx)
	if err != nil {
		return none, err
	}
	defer release()
	p.idle.Stop()
	defer p.idle.Reset(warmFor)
	if p.process == nil || !p.process.IsCurrent() {
		p.stop()
		process, err := s.host.Start(s.warmth.life, plugin, func(string) {})
		if err != nil {
			return none, err
		}
		if p.runner, err = (study.Runner{Workspace: s.workspace, Plugin: process, Report: func(study.Progress) {}}).Warm(); err != nil {
			process.Close()
			return none, err
		}
		p.process = process
	}
	return use(p.runner)
}
