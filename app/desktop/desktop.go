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
	"tidings/app/preferences"
	"tidings/core/host"
	"tidings/frontend"
)

// Run shows the workspace in dir, or else the last one or a welcome, until the
// window is closed. It then ends any run and its plugin.
func Run(dir string) error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return errors.New("there is no display; tidings serve shows the same interface in a browser")
	}
	assets, err := frontend.Assets()
	if err != nil {
		return err
	}
	w := newWindow()
	dialogs := api.Dialogs{Save: w.save, ChooseFolder: w.chooseFolder}
	session, err := api.OpenSession(context.Background(), dir, preferences.Default(), host.Default(), dialogs)
	if err != nil {
		return err
	}
	closeSession := sync.OnceValue(session.Close)
	go exitOnSignal(closeSession)
	err = wails.Run(&options.App{
		Title: "Tidings", Width: 1440, Height: 900, MinWidth: 960, MinHeight: 600,
		Menu:          w.menu(nil),
		AssetServer:   &assetserver.Options{Assets: assets, Middleware: assetserver.ChainMiddleware(w.confine, session.Middleware)},
		DragAndDrop:   &options.DragAndDrop{EnableFileDrop: true}, // WebKit gives a page no dropped file, so Wails gives its path
		OnStartup:     w.attach,
		OnBeforeClose: func(context.Context) bool { return session.Busy() && !w.mayStopRuns() },
	})
	return errors.Join(err, closeSession())
}

// exitOnSignal ends the program without a question. Wails takes a signal for a
// request to close the window, which an open dialog would hold up for ever.
func exitOnSignal(closeSession func() error) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	<-signals
	if closeSession() != nil {
		os.Exit(1)
	}
	os.Exit(0)
}
