// Tidings turns dated financial text into factors and tests them. This is its command line.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"tidings/app/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills
	os.Exit(cli.Main(ctx, os.Args[1:], os.Stdout, os.Stderr))
}
