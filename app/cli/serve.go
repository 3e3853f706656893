package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"tidings/app/api"
	"tidings/app/preferences"
	"tidings/core/host"
	"tidings/frontend"
)

func (a *app) serveCommand() *cobra.Command {
	var port uint16
	command := a.command("serve", "Show the window's interface in a browser on this machine", 0, 0, nil)
	command.RunE = func(command *cobra.Command, _ []string) error {
		assets, err := frontend.Assets()
		if err != nil {
			return err
		}
		if !namesWorkspace(command) {
			a.dir = ""
		}
		session, err := api.OpenSession(command.Context(), a.dir, preferences.Default(), host.Default(), api.Dialogs{})
		if err != nil {
			return err
		}
		return errors.Join(a.serve(command.Context(), port, session.Middleware(http.FileServerFS(assets))), session.Close())
	}
	command.Flags().Uint16Var(&port, "port", 0, "the loopback port `number` (default: any free one)")
	return command
}

// serve prints the address of a guarded loopback server and runs it until ctx ends.
func (a *app) serve(ctx context.Context, port uint16, handler http.Handler) error {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return fmt.Errorf("%w; choose another --port, or leave it out for a free one", err)
	}
	defer listener.Close()
	token := rand.Text()
	server := &http.Server{
		Handler:           api.Guard(listener.Addr().(*net.TCPAddr).Port, token, handler),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: time.Minute,
	}
	url := fmt.Sprintf("http://%s/?token=%s", listener.Addr(), token)
	if err := a.show(map[string]string{"url": url}, func() { a.line("Open %s\nPress Ctrl+C to stop.", url) }); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
