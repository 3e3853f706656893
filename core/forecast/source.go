package forecast

import "embed"

// Source is this package's own, by which stored readings are told from those of other rules.
//
//go:embed *.go
var Source embed.FS
