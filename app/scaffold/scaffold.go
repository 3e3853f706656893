// Package scaffold starts a plugin of the user's own, in a folder that needs nothing of Tidings' source.
package scaffold

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tidings/examples"
	"tidings/plugins"
)

// Language names a folder of examples.Plugins.
type Language string

// The languages.
const (
	Go     Language = "go"
	Python Language = "python"
)

// goVersion is the oldest Go that builds the SDK.
const goVersion = "1.26.0"

// files holds contents by their paths, with slashes.
type files map[string][]byte

// Write makes the folder dir, which must not exist, with a working plugin of that name.
func Write(dir, name string, language Language) error {
	if !regexp.MustCompile(`^[a-z][a-z0-9-]{0,39}$`).MatchString(name) {
		return fmt.Errorf("%q cannot name a plugin; use up to 40 lower-case letters, digits and hyphens, starting with a letter", name)
	}
	if slices.Contains([]string{"new", "check", "blend", "import"}, name) {
		return fmt.Errorf("%q already means something to Tidings; choose another name", name)
	}
	project, err := projectOf(name, language)
	if err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o777); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s is already there; choose another folder with -o", dir)
	} else if err != nil {
		return err
	}
	if err := project.write(dir); err != nil {
		return errors.Join(err, os.RemoveAll(dir))
	}
	return nil
}

func projectOf(name string, language Language) (files, error) {
	example, err := fs.Sub(examples.Plugins, string(language))
	if err != nil {
		return nil, err
	}
	project := files{}
	if err := project.add("", example); err != nil {
		return nil, err
	}
	for file, content := range project {
		project[file] = bytes.ReplaceAll(content, []byte("example-"+language), []byte(name))
	}
	project[".gitignore"] = fmt.Appendf(nil, "/tidings-plugin-%s\n/trial/\n/.venv/\n", name)
	if language == Python {
		project["plugin.proto"], err = plugins.SDK.ReadFile("proto/plugin.proto")
		return project, err
	}
	if err := project.add("tidings/plugins", plugins.SDK); err != nil {
		return nil, err
	}
	for file := range project {
		if strings.HasPrefix(file, "tidings/") && strings.HasSuffix(file, "_test.go") {
			delete(project, file)
		}
	}
	project["go.mod"], project["go.sum"] = goMod(name), []byte(examples.GoSums)
	project["tidings/go.mod"] = []byte("module tidings\n\ngo " + goVersion + "\n")
	return project, nil
}

// goMod requires the SDK from the project's own folder, and what that imports at the versions that Tidings is built with.
func goMod(name string) []byte {
	text := fmt.Appendf(nil, "module tidings-plugin-%s\n\ngo %s\n\nrequire tidings v0.0.0\n\nreplace tidings => ./tidings\n\nrequire (\n", name, goVersion)
	for line := range strings.Lines(examples.GoSums) {
		if sum := strings.Fields(line); !strings.HasSuffix(sum[1], "/go.mod") {
			text = fmt.Appendf(text, "\t%s %s // indirect\n", sum[0], sum[1])
		}
	}
	return append(text, ")\n"...)
}

func (f files) add(folder string, source fs.FS) error {
	return fs.WalkDir(source, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			f[path.Join(folder, file)], err = fs.ReadFile(source, file)
		}
		return err
	})
}

func (f files) write(dir string) error {
	for file, content := range f {
		target := filepath.Join(dir, filepath.FromSlash(file))
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(target, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}
