// Package preferences keeps a user's choices and recent workspaces, outside any workspace.
package preferences

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/google/renameio/v2/maybe"
)

// MostRecent is the number of workspaces remembered.
const MostRecent = 8

// Appearance is how the window looks.
type Appearance struct {
	Language string `json:"language" enum:"system,en,zh"`
	Theme    string `json:"theme" enum:"system,light,dark"`
	Rising   string `json:"rising" enum:"market,red,green" doc:"The colour of a gain"`
}

// Preferences is the content of the file.
type Preferences struct {
	Appearance
	// Recent holds the folders of workspaces, the last opened first.
	Recent []string `json:"recent"`
}

func defaults() Preferences {
	return Preferences{Appearance: Appearance{Language: "system", Theme: "system", Rising: "market"}}
}

// Remember moves a workspace to the head of the recent ones.
func (p *Preferences) Remember(dir string) {
	p.Forget(dir)
	p.Recent = append([]string{dir}, p.Recent[:min(len(p.Recent), MostRecent-1)]...)
}

// Forget takes a workspace off the recent ones.
func (p *Preferences) Forget(dir string) {
	p.Recent = slices.DeleteFunc(p.Recent, func(recent string) bool { return recent == dir })
}

// File holds preferences. It is read at every use, since several windows may share it.
type File struct {
	Path     string
	changing sync.Mutex
}

// Default returns the file in the user's configuration folder.
func Default() *File {
	config, _ := os.UserConfigDir() // without one, the path is relative
	return &File{Path: filepath.Join(config, "tidings", "preferences.json")}
}

// Read returns the preferences. Beside an error it returns the defaults.
func (f *File) Read() (Preferences, error) {
	p := defaults()
	content, err := os.ReadFile(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return p, nil
	}
	if err == nil {
		err = json.Unmarshal(content, &p)
	}
	if err != nil {
		return defaults(), fmt.Errorf("cannot read the preferences in %s: %w; correct or delete that file", f.Path, err)
	}
	return p, nil
}

// Change replaces the file atomically. It leaves alone one that it cannot read.
func (f *File) Change(change func(*Preferences)) error {
	f.changing.Lock()
	defer f.changing.Unlock()
	p, err := f.Read()
	if err != nil {
		return err
	}
	change(&p)
	content, err := json.MarshalIndent(p, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(f.Path), 0o700)
	}
	if err == nil {
		err = maybe.WriteFile(f.Path, content, 0o600)
	}
	if err != nil {
		return fmt.Errorf("cannot save the preferences: %w", err)
	}
	return nil
}
