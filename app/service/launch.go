package service

import (
	"context"
	"fmt"

	"tidings/core/host"
	"tidings/core/study"
)

// launch is a plugin that starts, and has its program read, while other work goes on. It must be closed.
type launch struct {
	service  *Service
	plugin   string
	observer study.Observer
	started  chan struct{}
	process  *host.Process
	runner   study.Runner
	err      error
}

func (s *Service) launch(ctx context.Context, plugin string, observer study.Observer) *launch {
	l := &launch{service: s, plugin: plugin, observer: observer, started: make(chan struct{})}
	go func() {
		defer close(l.started)
		l.start(ctx)
	}()
	return l
}

func (l *launch) start(ctx context.Context) {
	if l.process, l.err = l.newProcess(ctx); l.err == nil {
		l.runner, l.err = study.Runner{Workspace: l.service.workspace, Plugin: l.process, Another: l.another, Report: l.observer.Progress}.Warm()
	}
}

func (l *launch) newProcess(ctx context.Context) (*host.Process, error) {
	plugins := l.service.host
	plugins.Yields = l.observer.Background
	return plugins.Start(ctx, l.plugin, l.observer.Log)
}

func (l *launch) another(ctx context.Context) (study.Plugin, func(), error) {
	twin, err := l.newProcess(ctx)
	if err == nil && l.process.IsReplaced() { // its fits would be stored under the keys of the first
		twin.Close()
		err = fmt.Errorf("the plugin %s was replaced during the run; repeat the run", l.plugin)
	}
	return twin, func() { twin.Close() }, err
}

// refresh starts the plugin again if it has ended or been replaced while it waited.
func (l *launch) refresh(ctx context.Context) {
	if <-l.started; l.err == nil && !l.process.IsCurrent() {
		l.process.Close()
		l.start(ctx)
	}
}

func (l *launch) close() {
	if <-l.started; l.process != nil {
		l.process.Close()
	}
}

// withPlugin keeps a plugin running for the length of one use.
func withPlugin[T any](l *launch, use func(study.Runner) (T, error)) (T, error) {
	defer l.close()
	collectSooner(20)
	if <-l.started; l.err != nil {
		return *new(T), l.err
	}
	return use(l.runner)
}

// withRunner is withPlugin for a use of fits and scores, which no cleaning may remove meanwhile.
func withRunner[T any](ctx context.Context, l *launch, use func(study.Runner) (T, error)) (T, error) {
	return withPlugin(l, func(r study.Runner) (T, error) {
		release, err := r.Workspace.Use(ctx)
		if err != nil {
			return *new(T), err
		}
		defer release()
		return use(r)
	})
}
