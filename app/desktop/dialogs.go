//go:build !bindings

package desktop

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"tidings/app/service"
	"tidings/core/whole"
)

// save is the window's api.Saver. It replaces the chosen file atomically.
func (w *window) save(name string, content []byte) (string, error) {
	w.choosing.Lock()
	defer w.choosing.Unlock()
	extension := filepath.Ext(name)
	path, err := runtime.SaveFileDialog(w.context(), runtime.SaveDialogOptions{
		Title: w.frame.Load().SaveTitle, DefaultDirectory: w.folder, DefaultFilename: name, CanCreateDirectories: true,
		Filters: []runtime.FileFilter{{DisplayName: strings.ToUpper(extension[1:]), Pattern: "*" + extension}},
	})
	w.folder = "" // it may be gone, which Wails takes for an error
	if err != nil || path == "" {
		return "", err
	}
	if err := whole.WriteFile(path, content); err != nil {
		return "", fmt.Errorf("cannot save %s: %w", path, err)
	}
	w.folder = filepath.Dir(path)
	return path, nil
}

func (w *window) chooseFolder() (string, error) {
	w.choosing.Lock()
	defer w.choosing.Unlock()
	start := service.HomeDir()
	if _, err := os.Stat(start); err != nil { // before the first workspace
		start = filepath.Dir(start)
	}
	return runtime.OpenDirectoryDialog(w.context(), runtime.OpenDialogOptions{
		Title: w.frame.Load().FolderTitle, DefaultDirectory: start, CanCreateDirectories: true,
	})
}

// mayStopRuns asks whether to close the window during a run.
func (w *window) mayStopRuns() bool {
	if !w.asking.TryLock() {
		return false
	}
	defer w.asking.Unlock()
	frame := w.frame.Load()
	answer, err := runtime.MessageDialog(w.context(), runtime.MessageDialogOptions{
		Type: runtime.QuestionDialog, Title: frame.CloseTitle, Message: frame.CloseQuestion,
		Buttons: []string{"Yes", "No"}, DefaultButton: "No", CancelButton: "No",
	})
	return err != nil || answer == "Yes"
}
