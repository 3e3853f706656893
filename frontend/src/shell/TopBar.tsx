import type { PriceInfo, Workspace } from "../api/types";
import { t } from "../language";
import { type Command, type Commands, shortcut } from "./commands";
import { type Screen, screenNames, screens } from "./navigation";
import { folderName } from "./session";

/** Paths in a box of 16 by 16. */
const icons = {
  refresh: "M13.5 8a5.5 5.5 0 1 1-1.6-3.9l1.6 1.6M13.5 2v3.7H9.8",
  settings: "M2 4.5h6.2m3.6 0H14M2 11.5h2.2m3.6 0H14M11.8 4.5a1.8 1.8 0 1 0 0 .01M7.8 11.5a1.8 1.8 0 1 0 0 .01",
  shortcuts: "M5.3 5.6a2.7 2.7 0 1 1 4 2.4C8.4 8.5 8 9 8 10M8 12.8v.3",
};

interface Props {
  dir: string;
  screen: Screen;
  commands: Commands;
  workspace: Workspace | undefined;
  unfinished: number;
}

export function TopBar({ dir, screen, commands, workspace, unfinished }: Props) {
  return (
    <header className="top-bar">
      <button className="skip-link" onClick={focusContent}>
        {t("Skip to the content", "跳到主要内容")}
      </button>
      <button className="switcher row" title={dir} aria-label={commands.workspaces?.label} aria-haspopup="dialog" onClick={commands.workspaces?.run}>
        <img src="/icon.svg" alt="" draggable={false} width={22} height={22} />
        <span>{folderName(dir)}</span>
        <Icon path="M4.5 6.5 8 10l3.5-3.5" />
      </button>
      <nav>
        {screens.map((name) => (
          <button key={name} title={hint(commands[name])} aria-current={name === screen ? "page" : undefined} onClick={commands[name]?.run}>
            {screenNames[name]}
          </button>
        ))}
      </nav>
      <div className="extent grow muted">{workspace?.prices && describe(workspace.prices).map((fact) => <span key={fact}>{fact}</span>)}</div>
      {unfinished > 0 && (
        <span className="badge running" title={t("Runs in progress", "进行中的运行")}>
          {unfinished}
          <span className="roomy">{t(" in progress", " 个进行中")}</span>
        </span>
      )}
      {workspace?.locked && (
        <span className="badge" title={t(`No test sees the period from ${workspace.locked} until you open it, under Period and stocks.`, `解锁之前，任何检验都看不到 ${workspace.locked} 起的区间。`)}>
          {t("Locked", "已锁定")}
          <span className="roomy">{t(` from ${workspace.locked}`, ` ${workspace.locked} 起`)}</span>
        </span>
      )}
      {workspace?.synthetic && (
        <span className="badge synthetic" title={t("The texts are generated, and perhaps the prices. They say nothing about a real market.", "文本（可能还有行情）是模拟生成的，不代表任何真实市场。")}>
          {t("Synthetic data", "模拟数据")}
        </span>
      )}
      <div className="tools">
        {Object.entries(icons).map(([name, path]) => (
          <button key={name} className="quiet" title={hint(commands[name])} aria-label={commands[name]?.label} onClick={commands[name]?.run}>
            <Icon path={path} />
          </button>
        ))}
      </div>
    </header>
  );
}

function Icon({ path }: { path: string }) {
  return (
    <svg viewBox="0 0 16 16" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

function hint(command: Command | undefined): string | undefined {
  return command?.key && `${command.label} (${shortcut(command.key)})`;
}

function focusContent() {
  const content = [...document.querySelectorAll("main")].find((main) => main.offsetParent) ?? document.getElementById("screens");
  content?.setAttribute("tabindex", "-1");
  content?.focus();
}

function describe({ stocks, from, to }: PriceInfo): string[] {
  const count = stocks.toLocaleString("en");
  return [stocks === 1 ? t("1 security", "1 只证券") : t(`${count} stocks`, `${count} 只股票`), t(`${from} to ${to}`, `${from} 至 ${to}`)];
}
