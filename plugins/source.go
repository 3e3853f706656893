// Package plugins carries the SDK's source, which is published nowhere, to the authors of plugins.
package plugins

import "embed"

// SDK holds package sdk and all that it imports of this module. Its paths start below plugins/.
//
//go:embed proto sdk/*.go sdk/progress internal/lime/*.go internal/segment/*.go internal/segment/data internal/text/*.go
var SDK embed.FS
