package api

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"tidings/app/preferences"
	"tidings/app/service"
	"tidings/core/study"
)

// SessionState is what a page needs before it can show anything.
type SessionState struct {
	Appearance preferences.Appearance `json:"appearance"`
	ID         string                 `json:"id,omitempty" doc:"Of the open workspace, for the Tidings-Workspace header"`
	Dir        string                 `json:"dir,omitempty"`
	Recent     []Recent               `json:"recent"`
	Home       string                 `json:"home" doc:"Where a new workspace goes by default"`
	Native     bool                   `json:"native" doc:"There is a dialog for choosing a folder"`
	Version    string                 `json:"version"`
	Problem    string                 `json:"problem,omitempty"`
}

// Recent is a workspace that was open before.
type Recent struct {
	Dir     string `json:"dir"`
	Missing bool   `json:"missing"`
}

// Folder names a folder.
type Folder struct {
	Dir string `json:"dir"`
}

// Leaving is the user's answer to a Switch that was busy.
type Leaving struct {
	StopRuns bool `json:"stop_runs,omitempty"`
}

// OpenRequest names a workspace that exists.
type OpenRequest struct {
	Leaving
	Dir string `json:"dir"`
}

// CreateRequest names a new workspace.
type CreateRequest struct {
	Leaving
	Parent string `json:"parent"`
	Name   string `json:"name"`
}

// Switch is the outcome of a request for another workspace.
type Switch struct {
	Busy    bool   `json:"busy,omitempty" doc:"Nothing was done, since it would stop a run; ask, and repeat with stop_runs"`
	ID      string `json:"id,omitempty"`
	Awaited []int  `json:"awaited,omitempty" doc:"The jobs to wait for before showing the workspace"`
}

func registerSession(api huma.API, s *Session) {
	get(api, "session", func(context.Context) (SessionState, error) { return s.State(), nil })
	post(api, "session/open", s.open)
	post(api, "session/create", s.create)
	post(api, "session/demo", func(ctx context.Context, leaving Leaving) (Switch, error) {
		return s.switchTo(ctx, filepath.Join(service.HomeDir(), "demo"), leaving.StopRuns, (*service.Service).QueueDemo)
	})
	post(api, "session/appearance", func(_ context.Context, chosen preferences.Appearance) (SessionState, error) {
		err := s.preferences.Change(func(p *preferences.Preferences) { p.Appearance = chosen })
		return s.State(), err
	})
	post(api, "session/forget", func(_ context.Context, folder Folder) (SessionState, error) {
		err := s.preferences.Change(func(p *preferences.Preferences) { p.Forget(folder.Dir) })
		return s.State(), err
	})
	post(api, "session/choose", func(context.Context, struct{}) (Folder, error) {
		if s.dialogs.ChooseFolder == nil {
			return Folder{}, errors.New("a browser cannot choose a folder; type its path")
		}
		dir, err := s.dialogs.ChooseFolder()
		return Folder{dir}, err
	})
}

// State reads the preferences, and looks whether the recent workspaces are still there.
func (s *Session) State() SessionState {
	saved, problem := s.preferences.Read()
	state := SessionState{
		Appearance: saved.Appearance, Recent: []Recent{}, Home: service.HomeDir(),
		Native: s.dialogs.ChooseFolder != nil, Version: study.Version(),
	}
	current, release := s.use()
	defer release()
	if current != nil {
		state.ID, state.Dir = current.id, current.service.Dir()
	} else {
		problem = errors.Join(problem, s.problem)
	}
	if problem != nil {
		state.Problem = problem.Error()
	}
	// The command line's own workspace is offered on a first start.
	if len(saved.Recent) == 0 && service.CheckWorkspace(service.DefaultDir()) == nil {
		saved.Remember(service.DefaultDir())
	}
	for _, dir := range saved.Recent {
		state.Recent = append(state.Recent, Recent{dir, service.CheckWorkspace(dir) != nil})
	}
	return state
}

func (s *Session) open(ctx context.Context, request OpenRequest) (Switch, error) {
	dir, err := fullPath(request.Dir)
	if err == nil {
		err = service.CheckWorkspace(dir)
	}
	if err != nil {
		return Switch{}, err
	}
	return s.switchTo(ctx, dir, request.StopRuns, nil)
}

func (s *Session) create(ctx context.Context, request CreateRequest) (Switch, error) {
	name := strings.TrimSpace(request.Name)
	if !filepath.IsLocal(name) || name == "." || name != filepath.Base(name) {
		return Switch{}, fmt.Errorf("%q cannot name a folder; choose a name without slashes", name)
	}
	parent, err := fullPath(request.Parent)
	if err != nil {
		return Switch{}, err
	}
	dir := filepath.Join(parent, name)
	if err := service.CheckVacant(dir); err != nil {
		return Switch{}, err
	}
	return s.switchTo(ctx, dir, request.StopRuns, nil)
}

// fullPath reads a typed path, which no shell has expanded and which has no working folder to start from.
func fullPath(typed string) (string, error) {
	path := typed
	if typed == "~" || strings.HasPrefix(typed, "~/") {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		path = home + typed[1:]
	}
	if !filepath.IsAbs(path) {
		return "", fmt.Errorf("%q is not a full path; start it with / or ~/", typed)
	}
	return filepath.Clean(path), nil
}
