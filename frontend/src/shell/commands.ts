import { useEffect, useEffectEvent } from "react";

import { t } from "../language";

/** Something that the menu bar and the keyboard can do. */
export interface Command {
  label: string;
  /** Pressed with Ctrl or ⌘, except for "?". The window's menu has the same keys. */
  key?: string;
  disabled?: boolean;
  checked?: boolean;
  /** Absent from a submenu's heading, and from what the window does itself. */
  run?: () => void;
}

export type Commands = Record<string, Command>;

declare global {
  interface Window {
    /** Wails adds it; a browser has none. */
    runtime?: {
      EventsOn: (event: "command", listen: (name: string) => void) => () => void;
      EventsEmit: (event: "frame", json: string) => void;
    };
  }
}

export function shortcut(key: string): string {
  return key === "?" ? key : `${navigator.userAgent.includes("Mac OS") ? "⌘" : "Ctrl+"}${key.toUpperCase()}`;
}

function isPressed(key: string | undefined, event: KeyboardEvent): boolean {
  if (event.altKey || event.isComposing) return false;
  if (key !== "?") return (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === key;
  const typing = event.target instanceof Element && event.target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
  return !typing && (event.key === "?" || event.key === "？");
}

/** Carries out commands from the keyboard and the menu bar, unless a dialog is open. */
export function useCommands(commands: Commands) {
  const run = (command: Command | undefined) => {
    if (!command?.disabled && !document.querySelector("dialog:modal")) command?.run?.();
  };
  const onMenu = useEffectEvent((name: string) => run(commands[name]));
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const command = Object.values(commands).find(({ key, run }) => run && isPressed(key, event));
    if (!command) return;
    event.preventDefault();
    run(command);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener("keydown", listener);
    const stopListening = window.runtime?.EventsOn("command", (name) => onMenu(name));
    return () => {
      removeEventListener("keydown", listener);
      stopListening?.();
    };
  }, []);
}

const dialogWording = {
  saveTitle: t("Export", "导出"),
  folderTitle: t("Choose a folder", "选择文件夹"),
  closeTitle: t("A run is in progress", "有运行尚未结束"),
  closeQuestion: t(
    "Stop the run and close Tidings?\n\nFinished folds are kept, and you can resume it under Runs.",
    "要停止运行并关闭 Tidings 吗？\n\n已完成的折会保留，之后可在“运行”页继续。",
  ),
};

/** Names the page, and words the window's menu bar and dialogs. */
export function useFrame(title: string, menu: Commands) {
  const frame = JSON.stringify({ title, menu, ...dialogWording });
  useEffect(() => {
    document.title = title;
    window.runtime?.EventsEmit("frame", JSON.stringify({ ...(JSON.parse(frame) as object), sent: performance.timeOrigin + performance.now() }));
  }, [title, frame]);
}
