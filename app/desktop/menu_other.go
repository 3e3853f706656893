//go:build !bindings && !linux

package desktop

import (
	"context"

	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/runtime"
)

func showMenu(wails context.Context, bar *menu.Menu) { runtime.MenuSetApplicationMenu(wails, bar) }
