package service

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// Source is a file to import: a copy that the page has uploaded, or one that was dropped on the window.
type Source struct {
	Upload string `json:"upload,omitempty" doc:"The id of an uploaded copy"`
	Name   string `json:"name" doc:"The copy's name; without an upload, a path on this machine"`
}

// uploads is a folder that holds each copy, under its own name, in a folder named by its id.
type uploads string

// abandonedAfter is when a copy is taken to have outlived its page.
const abandonedAfter = 24 * time.Hour

var uploadID = regexp.MustCompile(`^[A-Z2-7]{26,}$`) // as rand.Text writes

func (u uploads) path(source Source) (string, error) {
	switch name := source.Name; {
	case source.Upload == "":
		return name, nil
	case !uploadID.MatchString(source.Upload):
		return "", fmt.Errorf("there is no upload %q; choose the file again", source.Upload)
	case name == "." || !filepath.IsLocal(name) || strings.ContainsAny(name, `/\`):
		return "", fmt.Errorf("%q is not a plain file name; rename the file", name)
	}
	return filepath.Join(string(u), source.Upload, source.Name), nil
}

// write adds to a copy, or starts one if source has no id.
func (u uploads) write(source Source, offset int64, content []byte) (Source, error) {
	isNew := source.Upload == ""
	if isNew {
		source.Upload = rand.Text()
	}
	path, err := u.path(source)
	if err != nil {
		return source, err
	}
	if isNew {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return source, err
		}
	}
	if err := appendAt(path, offset, content); err != nil {
		return source, errors.Join(fmt.Errorf("cannot copy %s into the workspace: %w", source.Name, err), u.remove(source))
	}
	return source, nil
}

func appendAt(path string, offset int64, content []byte) (err error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if info, err := file.Stat(); err != nil {
		return err
	} else if info.Size() != offset {
		return errors.New("a part of it was lost; choose the file again")
	}
	_, err = file.Write(content)
	return err
}

// remove deletes uploaded copies, and never a file of the user's.
func (u uploads) remove(sources ...Source) (err error) {
	for _, source := range sources {
		if uploadID.MatchString(source.Upload) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(string(u), source.Upload)))
		}
	}
	return err
}

// sweep deletes abandoned copies. What it cannot delete waits for the next sweep.
func (u uploads) sweep() {
	folders, _ := os.ReadDir(string(u))
	for _, folder := range folders {
		if info, err := folder.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = u.remove(Source{Upload: folder.Name()})
		}
	}
}
