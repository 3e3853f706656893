// Tidings turns dated financial text into factors and tests them. This is its desktop window.
package main

import (
	"fmt"
	"os"

	"github.com/spf13/pflag"

	"tidings/app/desktop"
)

func main() {
	dir := pflag.StringP("workspace", "w", os.Getenv("TIDINGS_WORKSPACE"), "the workspace `folder`, created on first use; without one, the last is reopened")
	pflag.Parse()
	if pflag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "usage: tidings-desktop [-w DIR]")
		os.Exit(2)
	}
	if err := desktop.Run(*dir); err != nil {
		fmt.Fprintln(os.Stderr, "tidings-desktop:", err)
		os.Exit(1)
	}
}
