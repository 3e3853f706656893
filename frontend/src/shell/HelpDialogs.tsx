import { Dialog } from "../controls/Dialog";
import { t } from "../language";
import { type Commands, shortcut } from "./commands";
import type { Session } from "./session";

export function ShortcutsDialog({ commands, onClose }: { commands: Commands; onClose: () => void }) {
  const rows = [
    ...Object.values(commands).flatMap(({ label, key }) => (key ? [{ label: label.replace("…", ""), keys: shortcut(key) }] : [])),
    { label: t("Next control", "下一个控件"), keys: "Tab" },
    { label: t("Close a dialog or panel", "关闭对话框或面板"), keys: "Esc" },
  ];
  return (
    <Dialog title={t("Keyboard shortcuts", "键盘快捷键")} onClose={onClose}>
      <dl className="shortcuts">
        {rows.map(({ label, keys }) => (
          <div key={keys} className="row">
            <dt className="grow">{label}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

export function AboutDialog({ session, onClose }: { session: Session; onClose: () => void }) {
  return (
    <Dialog title={t("About Tidings", "关于 Tidings")} onClose={onClose}>
      <p>{t("Tidings turns dated financial text into stock factors, and tests them without look-ahead.", "Tidings 把带时间的金融文本变成选股因子，并在不使用未来信息的前提下检验。")}</p>
      <p className="muted">{session.version}</p>
    </Dialog>
  );
}
