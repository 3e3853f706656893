// Command tidings-plugin-han scores a stock's recent news with a hybrid attention network.
package main

import (
	"runtime/debug"

	"tidings/plugins/sdk"
)

func main() {
	debug.SetGCPercent(40) // the heap is mostly texts that stay, and by default would grow to twice their size
	sdk.Serve(&plugin{})
}
