//go:build !bindings

package desktop

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"tidings/app/api"
)

// frame is what the page asks the window to show around it, in the page's language.
type frame struct {
	Sent          float64         `json:"sent"` // Wails delivers events in any order
	Title         string          `json:"title"`
	Menu          map[string]item `json:"menu"`
	SaveTitle     string          `json:"saveTitle"`
	FolderTitle   string          `json:"folderTitle"`
	CloseTitle    string          `json:"closeTitle"`
	CloseQuestion string          `json:"closeQuestion"`
}

// window is the native window around the page.
type window struct {
	attached chan struct{}
	wails    context.Context // set once attached is closed
	frame    atomic.Pointer[frame]
	framing  sync.Mutex

	choosing sync.Mutex // Wails cannot tell the answers of two file dialogs apart
	folder   string     // of the last file saved
	asking   sync.Mutex // nor those of two questions
}

func newWindow() *window {
	w := &window{attached: make(chan struct{})}
	w.frame.Store(&frame{})
	return w
}

func (w *window) attach(wails context.Context) {
	runtime.EventsOn(wails, "frame", w.showFrame)
	w.wails = wails
	close(w.attached)
}

func (w *window) context() context.Context {
	<-w.attached
	return w.wails
}

func (w *window) showFrame(data ...any) {
	var next frame
	encoded, _ := data[0].(string)
	if err := json.Unmarshal([]byte(encoded), &next); err != nil {
		runtime.LogError(w.context(), err.Error())
		return
	}
	w.framing.Lock()
	defer w.framing.Unlock()
	if next.Sent < w.frame.Load().Sent {
		return
	}
	w.frame.Store(&next)
	showMenu(w.context(), w.menu(next.Menu))
	runtime.WindowSetTitle(w.context(), next.Title)
}

// confine holds the page to the policy of tidings serve, except under wails dev, which adds scripts to it.
func (w *window) confine(next http.Handler) http.Handler {
	return http.HandlerFunc(func(response http.ResponseWriter, r *http.Request) {
		if runtime.Environment(w.context()).BuildType != "dev" {
			response.Header().Set("Content-Security-Policy", api.ContentPolicy)
		}
		next.ServeHTTP(response, r)
	})
}
