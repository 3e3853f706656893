//go:build !bindings

package desktop

/*
#cgo pkg-config: gtk+-3.0
#include <gtk/gtk.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct { int place; char *label; bool hidden, disabled, checked; } Entry;

// Counts down the menu items under a widget, depth first, and restyles the one in the entry's place.
static void visit(GtkWidget *widget, gpointer data) {
	Entry *entry = data;
	if (!GTK_IS_MENU_ITEM(widget)) {
		if (GTK_IS_BOX(widget) || GTK_IS_MENU_SHELL(widget)) gtk_container_foreach(GTK_CONTAINER(widget), visit, entry);
		return;
	}
	if (entry->place-- == 0 && !GTK_IS_SEPARATOR_MENU_ITEM(widget)) {
		gtk_menu_item_set_label(GTK_MENU_ITEM(widget), entry->label);
		gtk_widget_set_visible(widget, !entry->hidden);
		gtk_widget_set_sensitive(widget, !entry->disabled);
		if (entry->checked) { // which must not count as a click
			g_signal_handlers_block_matched(widget, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, widget);
			gtk_check_menu_item_set_active(GTK_CHECK_MENU_ITEM(widget), true);
			g_signal_handlers_unblock_matched(widget, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, widget);
		}
	}
	GtkWidget *submenu = gtk_menu_item_get_submenu(GTK_MENU_ITEM(widget));
	if (!submenu) return;
	visit(submenu, entry);
	// A menu that has been shown keeps its old size otherwise.
	if (!gtk_widget_get_mapped(submenu)) gtk_widget_unrealize(gtk_widget_get_toplevel(submenu));
}

static gboolean restyle(gpointer data) {
	Entry *entry = data;
	GList *windows = gtk_window_list_toplevels();
	for (GList *window = windows; window; window = window->next) {
		if (gtk_window_get_window_type(window->data) == GTK_WINDOW_TOPLEVEL && !GTK_IS_DIALOG(window->data))
			gtk_container_foreach(window->data, visit, entry);
	}
	g_list_free(windows);
	free(entry->label);
	g_free(entry);
	return G_SOURCE_REMOVE;
}

static void restyleOnMainThread(Entry entry) { g_idle_add(restyle, g_memdup2(&entry, sizeof entry)); }
*/
import "C"

import (
	"context"

	"github.com/wailsapp/wails/v2/pkg/menu"
)

// showMenu restyles the menu bar in place. On Linux Wails never shows a new one, and crashes on a click in the old.
func showMenu(_ context.Context, bar *menu.Menu) {
	place := 0
	var restyle func(*menu.Menu)
	restyle = func(entries *menu.Menu) {
		for _, entry := range entries.Items {
			C.restyleOnMainThread(C.Entry{
				place: C.int(place), label: C.CString(entry.Label),
				hidden: C.bool(entry.Hidden), disabled: C.bool(entry.Disabled), checked: C.bool(entry.Checked),
			})
			place++
			if entry.SubMenu != nil {
				restyle(entry.SubMenu)
			}
		}
	}
	restyle(bar)
}
