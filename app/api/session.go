package api

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"os"
	"sync"

	"tidings/app/preferences"
	"tidings/app/service"
	"tidings/core/host"
)

// workspaceHeader names the opening of a workspace that a page shows, so that
// a page left behind by a switch cannot read or change the next workspace.
const workspaceHeader = "Tidings-Workspace"

// Dialogs are the window's native dialogs. A browser has none.
type Dialogs struct {
	Save Saver
	// ChooseFolder returns no path if the user declines.
	ChooseFolder func() (string, error)
}

// Session serves one workspace at a time, or none, and switches between them.
type Session struct {
	preferences *preferences.File
	plugins     host.Host
	dialogs     Dialogs
	problem     error // why the last workspace was not reopened

	switching sync.Mutex // held for the whole of a switch
	mutex     sync.Mutex // guards current, and the start of a request on it
	current   *opening

	ending   context.Context
	end      context.CancelFunc
	retiring sync.WaitGroup
}

// opening is a workspace from the time it is opened until it is left.
type opening struct {
	id       string
	service  *service.Service
	handler  func() http.Handler
	requests sync.WaitGroup
}

// OpenSession starts on the workspace in dir, which is created on first use.
// Without a dir it reopens the last workspace if it can, and creates nothing.
func OpenSession(ctx context.Context, dir string, file *preferences.File, plugins host.Host, dialogs Dialogs) (*Session, error) {
	s := &Session{preferences: file, plugins: plugins, dialogs: dialogs}
	s.ending, s.end = context.WithCancel(context.Background())
	if dir != "" {
		_, err := s.switchTo(ctx, dir, false, nil)
		return s, err
	}
	if saved, _ := file.Read(); len(saved.Recent) > 0 { // the page is told of an unreadable file
		_, s.problem = s.open(ctx, OpenRequest{Dir: saved.Recent[0]})
	}
	return s, nil
}

// use returns the open workspace, or nil, and keeps it open until release is called.
func (s *Session) use() (current *opening, release func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.current == nil {
		return nil, func() {}
	}
	s.current.requests.Add(1)
	return s.current, s.current.requests.Done
}

// replace sends later requests to next, and returns the workspace that had them.
func (s *Session) replace(next *opening) (previous *opening) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	previous, s.current = s.current, next
	return previous
}

// Busy reports whether leaving the workspace would stop a run.
func (s *Session) Busy() bool {
	current, release := s.use()
	defer release()
	return current != nil && len(current.service.Unfinished()) > 0
}

// preparation readies a workspace before it is shown, and returns the jobs to wait for.
type preparation func(*service.Service, context.Context) ([]int, error)

// switchTo makes dir the open workspace. On any failure the present one stays open, with its runs.
func (s *Session) switchTo(ctx context.Context, dir string, stopRuns bool, prepare preparation) (Switch, error) {
	s.switching.Lock()
	defer s.switching.Unlock()
	next, release := s.use()
	defer release()
	staying := next != nil && sameFolder(next.service.Dir(), dir)
	if !staying {
		if s.Busy() && !stopRuns {
			return Switch{Busy: true}, nil
		}
		opened, err := service.Open(ctx, dir, s.plugins)
		if err != nil {
			return Switch{}, err
		}
		opened.KeepPanels()
		next = &opening{id: rand.Text(), service: opened, handler: sync.OnceValue(func() http.Handler {
			return Middleware(opened, s.dialogs.Save)(http.NotFoundHandler())
		})}
	}
	done := Switch{ID: next.id}
	if prepare != nil {
		next.handler() // sets the service up, before a run uses it
		var err error
		if done.Awaited, err = prepare(next.service, ctx); err != nil {
			if !staying {
				err = errors.Join(err, next.service.Close())
			}
			return Switch{}, err
		}
	}
	if !staying {
		next.requests.Go(func() { // while the page loads, which meets any error itself
			next.handler()
			_, _ = next.service.Overview(s.ending)
		})
		s.retire(s.replace(next))
	}
	// A list that cannot be saved is no reason to refuse a workspace.
	_ = s.preferences.Change(func(p *preferences.Preferences) { p.Remember(next.service.Dir()) })
	return done, nil
}

func sameFolder(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// retire interrupts a workspace's runs now, and closes it once its requests are answered.
func (s *Session) retire(left *opening) {
	if left == nil {
		return
	}
	s.retiring.Go(left.service.Queue.Close)
	idle, answered := context.WithCancel(s.ending)
	go func() {
		left.requests.Wait()
		answered()
	}()
	s.retiring.Go(func() {
		<-idle.Done()
		_ = left.service.Close() // every write is committed, and nobody is left to tell
	})
}

// Close ends the runs and closes the workspace. It waits for no request, since one may be held up by a dialog.
func (s *Session) Close() error {
	s.end()
	defer s.retiring.Wait()
	if last := s.replace(nil); last != nil {
		return last.service.Close()
	}
	return nil
}

// Middleware answers the API's paths and leaves the interface's files to next.
func (s *Session) Middleware(next http.Handler) http.Handler {
	mux := http.NewServeMux()
	registerSession(newAPI(mux), s)
	mux.HandleFunc("GET "+prefix+"font", serveFont)
	mux.HandleFunc(prefix, s.serveWorkspace)
	return beside(mux, next)
}

func (s *Session) serveWorkspace(w http.ResponseWriter, r *http.Request) {
	current, release := s.use()
	defer release()
	reader, _ := Preferences{Language: r.Header.Get("Accept-Language")}.reader(r.Context()) // only a workspace's can fail
	switch shown := r.Header.Get(workspaceHeader); {
	case current == nil:
		http.Error(w, reader.Text("no workspace is open; open or create one first"), http.StatusConflict)
	case shown != "" && shown != current.id:
		http.Error(w, reader.Text("another workspace has been opened; reload this page"), http.StatusConflict)
	default:
		current.handler().ServeHTTP(w, r)
	}
}
