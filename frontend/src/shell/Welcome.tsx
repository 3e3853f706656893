import { Failure } from "../controls/Notice";
import { t } from "../language";
import type { Commands } from "./commands";
import { folderName, type Session, type Switcher } from "./session";
import { languageNames } from "./SettingsDialog";

interface Props {
  session: Session;
  switcher: Switcher;
  commands: Commands;
}

export function Welcome(props: Props) {
  const { session, commands } = props;
  const other = document.documentElement.lang === "en" ? "zh" : "en";
  return (
    <main className="welcome">
      <div className="stack">
        <header className="row">
          <img src="/icon.svg" alt="" width={44} height={44} />
          <div className="grow">
            <h1>{t("Welcome to Tidings", "欢迎使用 Tidings")}</h1>
            <p className="muted">{t("Turn dated financial text into stock factors, and see which is better.", "把带时间的金融文本变成选股因子，并如实比较优劣。")}</p>
          </div>
        </header>
        <Failure message={session.problem} />
        <Workspaces {...props} />
        <footer className="row">
          <button lang={other} onClick={() => session.change({ language: other })}>
            {languageNames[other]}
          </button>
          <button onClick={commands.settings?.run}>{commands.settings?.label}</button>
        </footer>
      </div>
    </main>
  );
}

const ways = {
  demo: t("A generated market and its news, with factors to compare in seconds.", "模拟生成的行情与新闻，几秒钟即可对比因子。"),
  new: t("An empty folder for your own prices and texts.", "一个空文件夹，用来存放你自己的行情与文本。"),
  open: t("One made here or on the command line.", "在这里或命令行中创建过的工作区。"),
};

/** The ways into a workspace, and the recent ones. */
export function Workspaces({ session, switcher, commands }: Props) {
  return (
    <>
      {Object.entries(ways).map(([name, help], i) => (
        <button key={name} className="way" autoFocus={i === 0} onClick={commands[name]?.run}>
          <strong>{commands[name]?.label}</strong>
          <span className="muted">{help}</span>
        </button>
      ))}
      {session.recent.length > 0 && <h2>{t("Recent workspaces", "最近的工作区")}</h2>}
      <ul className="recent">
        {session.recent.map(({ dir, missing }) => (
          <li key={dir} className="row">
            <button className="way grow" title={dir} onClick={() => switcher.go({ kind: "open", dir })}>
              <strong>{folderName(dir)}</strong>
              <small>{dir}</small>
            </button>
            {missing && <span className="badge">{t("Missing", "找不到")}</span>}
            {dir === session.dir ? (
              <span className="badge">{t("Open now", "当前")}</span>
            ) : (
              <button className="quiet" aria-label={t(`Forget ${dir}`, `从列表移除 ${dir}`)} title={t("Takes it off this list, and deletes nothing", "仅从列表中移除，不删除文件")} onClick={() => session.forget(dir)}>
                {t("Forget", "移除")}
              </button>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
