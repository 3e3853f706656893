// Package examples holds the plugins that tidings plugins new copies.
package examples

import "embed"

// Plugins has a folder for each language. The plugin in it is named example-LANGUAGE.
//
//go:embed go/*.go go/README.md python/*.py python/README.md python/requirements.txt
var Plugins embed.FS

// GoSums holds the lines of go.sum that the Go example needs; make example-sums rewrites it.
//
//go:embed go.sum.txt
var GoSums string
