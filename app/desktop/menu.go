//go:build !bindings

package desktop

import (
	"strconv"

	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/menu/keys"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"tidings/app/preferences"
)

// item is how the page shows one of its commands. A command without a label is hidden.
type item struct {
	Label    string `json:"label"`
	Disabled bool   `json:"disabled"`
	Checked  bool   `json:"checked"`
}

// menu lays out the menu bar, always with the same entries. The page words them and carries them out.
func (w *window) menu(items map[string]item) *menu.Menu {
	command := func(name, key string) *menu.MenuItem {
		entry := menu.Text(items[name].Label, nil, func(*menu.CallbackData) { runtime.EventsEmit(w.context(), "command", name) })
		entry.Disabled, entry.Checked = items[name].Disabled, items[name].Checked
		entry.Hidden = items != nil && entry.Label == ""
		if key != "" {
			entry.Accelerator = keys.CmdOrCtrl(key)
		}
		return entry
	}
	group := func(name string, entries ...*menu.MenuItem) *menu.MenuItem {
		entry := menu.SubMenu(items[name].Label, &menu.Menu{Items: entries})
		entry.Disabled = items[name].Disabled
		return entry
	}
	var recent, screens, themes []*menu.MenuItem
	for i := range preferences.MostRecent {
		recent = append(recent, command("recent-"+strconv.Itoa(i), ""))
	}
	for i, screen := range []string{"compare", "backtest", "events", "sentiment", "today", "runs", "classify", "data"} {
		screens = append(screens, command(screen, strconv.Itoa(i+1)))
	}
	for _, theme := range []string{"system", "light", "dark"} {
		entry := command("theme-"+theme, "")
		entry.Type = menu.RadioType
		themes = append(themes, entry)
	}
	quit := command("quit", "q")
	quit.Click = func(*menu.CallbackData) { runtime.Quit(w.context()) }
	return menu.NewMenuFromItems(
		group("file",
			command("new", "n"), command("open", "o"), group("recent", recent...), command("demo", ""), menu.Separator(),
			command("import", "i"), command("report", "e"), menu.Separator(),
			command("settings", ","), quit),
		group("view", append(screens, menu.Separator(), command("refresh", "r"), group("theme", themes...))...),
		group("help", command("shortcuts", ""), command("about", "")))
}
