//go:build !bindings

// Package desktop shows the user interface in a native window. It holds every import of Wails.
package desktop

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"

	"tidings/app/api"
	"tidings/app/service"
	"tidings/core/host"
	"tidings/frontend"
)

// Run shows the workspace in dir until the window is closed, then ends any run and its plugin.
func Run(dir string) error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return errors.New("there is no display; tidings serve shows the same interface in a browser")
	}
	assets, err := frontend.Assets()
	if err != nil {
		return err
	}
	s, err := service.Open(context.Background(), dir, host.Default())
	if err != nil {
		return err
	}
	closeService := sync.OnceValue(s.Close)
	go exitOnSignal(closeService)
	dialogs := newDialogs(s.Queue)
	err = wails.Run(&options.App{
		Title: "Tidings", Width: 1440, Height: 900, MinWidth: 960, MinHeight: 600,
		AssetServer:   &assetserver.Options{Assets: assets, Middleware: api.Middleware(s, dialogs.save)},
		OnStartup:     dialogs.attach,
		OnBeforeClose: dialogs.keepOpen,
	})
	return errors.Join(err, closeService())
}

// exitOnSignal ends the program without a question. Wails takes a signal for a
// request to close the window, which an open dialog would hold up for ever.
func exitOnSignal(closeService func() error) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	<-signals
	if closeService() != nil {
		os.Exit(1)
	}
	os.Exit(0)
}
