package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"tidings/plugins/internal/bounded"
	"tidings/plugins/internal/torch"
	"tidings/plugins/sdk"
)

// resident is a model whose weights, once it has run, stay on its device until it is freed.
type resident struct {
	checkpoint
	device torch.Device
	held   map[string]torch.Held
	files  []string
	stamp  string // of the files when they were read
}

func newResident(c checkpoint, device torch.Device) *resident {
	return &resident{checkpoint: c, device: device, held: map[string]torch.Held{}}
}

func (m *resident) run(work func(*network) error) error {
	return torch.RunWarm(suited(m.device, m.config), 0, func(s *torch.Session) error {
		from := &store{session: s, config: m.config, stored: m.weights, held: m.held, mayInitialise: func(string) bool { return false }}
		n := newNetwork(m.config, from)
		if from.err != nil {
			return modelError(m.name, from.err)
		}
		m.weights = nil // the device has them now
		return work(n)
	})
}

func (m *resident) free() {
	for _, held := range m.held {
		held.Free()
	}
	clear(m.held)
}

// stampOf changes when one of the files does.
func stampOf(files []string) (stamp string) {
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			stamp += fmt.Sprintln(info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp
}

// shelf keeps the models last used, so that explaining an edited sentence reads no file. The latest is last.
type shelf struct {
	sync.Mutex
	models []*resident
}

func (s *shelf) clear() {
	s.Lock()
	defer s.Unlock()
	s.keep(0)
}

func (s *shelf) keep(count int) {
	for len(s.models) > count {
		s.models[0].free()
		s.models = slices.Delete(s.models, 0, 1)
	}
}

// classifier is a job's model in a session.
type classifier struct {
	checkpoint
	*network
	outputs   []output
	maxLength int
}

// withClassifier lends work a job's model. If it has to be read, it leaves at most room models on the shelf.
// The others give way if memory runs out, and work is then called again.
func (b plugin) withClassifier(ctx context.Context, job sdk.Job, room int, work func(classifier) error) error {
	p, device, err := decode(job.Params, job.Device)
	if err != nil {
		return err
	}
	if job.Artifact != "" {
		if err := bounded.RequireNoLinks(job.Artifact); err != nil {
			return err
		}
	}
	b.shelf.Lock()
	defer b.shelf.Unlock()
	m, err := b.takeDown(ctx, cmp.Or(job.Artifact, p.modelName()), device, room)
	if err != nil {
		return err
	}
	b.shelf.models = append(b.shelf.models, m)
	outputs, err := m.config.outputs(p.Labels)
	if err != nil {
		return modelError(m.name, err)
	}
	lend := func(n *network) error { return work(classifier{m.checkpoint, n, outputs, p.MaxLength}) }
	if err = m.run(lend); errors.Is(err, torch.ErrOutOfMemory) && len(b.shelf.models) > 1 {
		b.shelf.keep(1)
		return m.run(lend)
	}
	return err
}

// takeDown removes a model from the shelf, or else reads it.
func (b plugin) takeDown(ctx context.Context, name string, device torch.Device, room int) (*resident, error) {
	for i, m := range b.shelf.models {
		if m.name == name && m.device == device && m.stamp == stampOf(m.files) {
			b.shelf.models = slices.Delete(b.shelf.models, i, i+1)
			return m, nil
		}
	}
	b.shelf.keep(room - 1)
	s, err := locate(ctx, b.hub, name)
	if err != nil {
		return nil, err
	}
	stamp := stampOf(s.files)
	c, err := s.read()
	m := newResident(c, device)
	m.files, m.stamp = s.files, stamp
	return m, err
}
