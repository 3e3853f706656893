import type { Appearance } from "../api/types";
import { Dialog } from "../controls/Dialog";
import { Select } from "../controls/Field";
import { Failure } from "../controls/Notice";
import { t } from "../language";
import type { Session } from "./session";

const system = t("As the system", "跟随系统");

export const languageNames = { system, en: "English", zh: "中文" };
export const themeNames = { system, light: t("Light", "浅色"), dark: t("Dark", "深色") };
const risingNames = { market: t("As the market", "跟随市场"), red: t("Red up, green down", "红涨绿跌"), green: t("Green up, red down", "绿涨红跌") };

export function SettingsDialog({ session, onClose }: { session: Session; onClose: () => void }) {
  const field = <K extends keyof Appearance>(setting: K, names: Record<Appearance[K], string>) => ({
    value: session.appearance[setting],
    choices: Object.entries<string>(names).map(([value, label]) => ({ value, label })),
    onChange: (value: string) => session.change({ [setting]: value }),
  });
  return (
    <Dialog title={t("Settings", "设置")} onClose={onClose}>
      <Select label={t("Language", "语言")} help={t("Changing it clears the forms. Runs go on.", "切换语言会清空表单，运行不受影响。")} {...field("language", languageNames)} />
      <Select label={t("Theme", "主题")} {...field("theme", themeNames)} />
      <Select label={t("Gains and losses", "涨跌颜色")} help={t("By the market, a gain is red in China and green in the US.", "跟随市场时，A 股红涨，美股绿涨。")} {...field("rising", risingNames)} />
      <Failure message={session.error?.message ?? session.problem} />
    </Dialog>
  );
}
