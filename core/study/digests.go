package study

import (
	"fmt"
	"os"
)

// digests remembers the digests of files for as long as their sizes and times stay the same. The nil one remembers none.
type digests map[string]string

func (d digests) of(paths ...string) (digest string, err error) {
	if d == nil {
		return digestFiles(paths...)
	}
	stamp := ""
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return "", err
		}
		stamp += fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano())
	}
	if digest = d[stamp]; digest == "" {
		digest, err = digestFiles(paths...)
		d[stamp] = digest
	}
	return digest, err
}

// Warm returns a Runner for many questions in turn, which reads the plugin's program and a checkpoint only once.
func (r Runner) Warm() (_ Runner, err error) {
	r.digests = digests{}
	r.binary, err = digestFiles(r.Plugin.Executable())
	return r, err
}
