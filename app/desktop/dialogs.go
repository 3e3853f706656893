//go:build !bindings

package desktop

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/google/renameio/v2/maybe"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"tidings/core/study"
)

// dialogs asks the user questions in native dialogs.
type dialogs struct {
	queue    *study.Queue
	attached chan struct{}
	window   context.Context // set once attached is closed

	saving sync.Mutex // Wails cannot tell the answers of two file dialogs apart
	folder string     // of the last file saved
}

func newDialogs(queue *study.Queue) *dialogs {
	return &dialogs{queue: queue, attached: make(chan struct{})}
}

func (d *dialogs) attach(window context.Context) {
	d.window = window
	close(d.attached)
}

// save is the window's api.Saver. It replaces the chosen file atomically.
func (d *dialogs) save(name string, content []byte) (string, error) {
	<-d.attached
	d.saving.Lock()
	defer d.saving.Unlock()
	extension := filepath.Ext(name)
	path, err := runtime.SaveFileDialog(d.window, runtime.SaveDialogOptions{
		Title: "Export", DefaultDirectory: d.folder, DefaultFilename: name, CanCreateDirectories: true,
		Filters: []runtime.FileFilter{{DisplayName: strings.ToUpper(extension[1:]) + " files", Pattern: "*" + extension}},
	})
	d.folder = "" // it may be gone, which Wails takes for an error
	if err != nil || path == "" {
		return "", err
	}
	if err := maybe.WriteFile(path, content, 0o666); err != nil {
		return "", fmt.Errorf("cannot save %s: %w", path, err)
	}
	d.folder = filepath.Dir(path)
	return path, nil
}

// keepOpen asks before a run is lost, and reports whether the window should stay.
func (d *dialogs) keepOpen(window context.Context) bool {
	unfinished := func(job study.Job) bool { return job.State == study.Queued || job.State == study.Running }
	if !slices.ContainsFunc(d.queue.Jobs(), unfinished) {
		return false
	}
	answer, err := runtime.MessageDialog(window, runtime.MessageDialogOptions{
		Type: runtime.QuestionDialog, Title: "A run is in progress",
		Message: "Stop the run and close Tidings?\n\nFinished folds are kept, and starting the same run again resumes it.",
		Buttons: []string{"Yes", "No"}, DefaultButton: "No", CancelButton: "No",
	})
	return err == nil && answer != "Yes"
}
