import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { Confirm, Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Notice";
import { t } from "../language";
import { type Command, type Commands, useCommands, useFrame } from "./commands";
import { DemoSteps } from "./DemoProgress";
import { AboutDialog, ShortcutsDialog } from "./HelpDialogs";
import { type Screen, screenNames, screens } from "./navigation";
import { type Session, type Switcher, useFolderChooser } from "./session";
import { SettingsDialog, themeNames } from "./SettingsDialog";
import { Workspaces } from "./Welcome";
import { NewDialog, OpenDialog } from "./WorkspaceDialogs";

type DialogName = "workspaces" | "new" | "open" | "settings" | "shortcuts" | "about";

interface Props {
  title: string;
  session: Session;
  switcher: Switcher;
  /** Absent while no workspace is open. */
  workbench?: { onScreen: (screen: Screen) => void; refresh: () => void };
  children: (commands: Commands) => ReactNode;
}

/** What surrounds the welcome and the screens alike: the title, the commands and their dialogs. */
export function Chrome({ title, session, switcher, workbench, children }: Props) {
  const [dialog, setDialog] = useState<DialogName>();
  const show = (name?: DialogName) => () => {
    if (switcher.error) switcher.reset();
    setDialog(name);
  };
  const chooser = useFolderChooser((dir) => switcher.go({ kind: "open", dir }));
  const queries = useQueryClient();
  const disabled = !workbench;
  const commands: Commands = {
    ...Object.fromEntries(screens.map((name, i): [string, Command] => [name, { label: screenNames[name], key: String(i + 1), disabled, run: () => workbench?.onScreen(name) }])),
    refresh: { label: t("Refresh", "刷新"), key: "r", disabled, run: workbench?.refresh },
    import: { label: t("Import data…", "导入数据…"), key: "i", disabled, run: () => workbench?.onScreen("data") },
    report: { label: t("Export the report as PDF…", "导出 PDF 报告…"), key: "e", disabled, run: () => pressExport(queries) },
    // A browser keeps Ctrl+N and Ctrl+Q to itself.
    new: { label: t("New workspace…", "新建工作区…"), key: session.native ? "n" : undefined, run: show("new") },
    open: { label: t("Open a workspace…", "打开工作区…"), key: "o", run: session.native ? () => chooser.mutate() : show("open") },
    demo: { label: t("Open the demo", "打开演示"), run: () => switcher.go({ kind: "demo" }) },
    workspaces: { label: t("Switch workspace", "切换工作区"), run: show("workspaces") },
    settings: { label: t("Settings…", "设置…"), key: ",", run: show("settings") },
    shortcuts: { label: t("Keyboard shortcuts", "键盘快捷键"), key: "?", run: show("shortcuts") },
    about: { label: t("About Tidings", "关于 Tidings"), run: show("about") },
    quit: { label: t("Quit", "退出"), key: session.native ? "q" : undefined },
    file: { label: t("File", "文件") },
    view: { label: t("View", "视图") },
    help: { label: t("Help", "帮助") },
    recent: { label: t("Open recent", "最近打开"), disabled: session.recent.length === 0 },
    theme: { label: t("Theme", "主题") },
  };
  for (const [i, { dir, missing }] of session.recent.entries()) {
    commands[`recent-${i}`] = { label: dir, disabled: missing, run: () => switcher.go({ kind: "open", dir }) };
  }
  for (const theme of ["system", "light", "dark"] as const) {
    commands[`theme-${theme}`] = { label: themeNames[theme], checked: session.appearance.theme === theme, run: () => session.change({ theme }) };
  }
  useCommands(commands);
  useFrame(`${title} — Tidings`, commands);

  const close = show();
  const { to } = switcher;
  const typing = dialog === "new" || dialog === "open";
  return (
    <div className="app">
      {children(commands)}
      {dialog !== "settings" && <Failure message={(session.error ?? chooser.error)?.message} />}
      {dialog === "workspaces" && (
        <Dialog title={t("Workspaces", "工作区")} onClose={close}>
          <Workspaces session={session} switcher={switcher} commands={commands} />
        </Dialog>
      )}
      {dialog === "new" && <NewDialog session={session} switcher={switcher} onClose={close} />}
      {dialog === "open" && <OpenDialog session={session} switcher={switcher} onClose={close} />}
      {dialog === "settings" && <SettingsDialog session={session} onClose={close} />}
      {dialog === "shortcuts" && <ShortcutsDialog commands={commands} onClose={close} />}
      {dialog === "about" && <AboutDialog session={session} onClose={close} />}
      {switcher.leaving && to?.kind === "demo" && <DemoSteps />}
      {switcher.error && !typing && (
        <Dialog title={t("The workspace cannot be opened", "无法打开工作区")} onClose={switcher.reset}>
          <Failure message={switcher.error.message} />
        </Dialog>
      )}
      {switcher.outcome?.busy && to && (
        <Confirm title={t("A run is in progress", "有运行尚未结束")} action={t("Stop and switch", "停止并切换")} onConfirm={() => switcher.go(to, true)} onClose={switcher.reset}>
          <p>{t("Leaving this workspace stops its runs. Finished folds are kept, and you can resume the runs under Runs.", "离开此工作区会停止其中的运行。已完成的折会保留，之后可在“运行”页继续。")}</p>
        </Confirm>
      )}
    </div>
  );
}

/** Presses the export button of the sheet in view, which is the last if a panel lies over the screen. */
function pressExport(queries: QueryClient) {
  // A repeated key can come before the button is drawn as disabled.
  if (queries.isMutating({ predicate: ({ state }) => (state.variables as { format?: string } | undefined)?.format === "pdf" })) return;
  const label = t("Export PDF", "导出 PDF");
  [...document.querySelectorAll("button")].findLast((button) => button.offsetParent && button.textContent === label)?.click();
}
