package revision

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"tidings/core/forecast"
)

//go:embed *.go
var source embed.FS

// Version is a digest of the code behind ProseOf and Masked, so that no stored result of theirs outlives its rules.
var Version = sync.OnceValue(func() string {
	hash := sha256.New()
	for _, folder := range []embed.FS{forecast.Source, source} {
		names, _ := fs.Glob(folder, "*.go") // the pattern is valid
		for _, name := range names {
			content, _ := folder.ReadFile(name) // it was just listed
			hash.Write(content)
		}
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
})
