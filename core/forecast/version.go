package forecast

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"sync"
)

//go:embed *.go
var source embed.FS

// Version is a digest of this package's source, so that no stored reading or masking outlives the rules that made it.
var Version = sync.OnceValue(func() string {
	hash := sha256.New()
	names, _ := fs.Glob(source, "*.go") // the pattern is valid
	for _, name := range names {
		content, _ := source.ReadFile(name) // it was just listed
		hash.Write(content)
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
})
