import { createContext } from "react";

import { t } from "../language";

export const screenNames = {
  compare: t("Compare", "对比"),
  backtest: t("Backtest", "回测"),
  events: t("Events", "事件"),
  sentiment: t("Sentiment", "情绪"),
  today: t("Today", "今日"),
  runs: t("Runs", "运行"),
  classify: t("Classify", "分类"),
  data: t("Data", "数据"),
};

export type Screen = keyof typeof screenNames;

export const screens = Object.keys(screenNames) as Screen[];

export function isScreen(name: string): name is Screen {
  return Object.hasOwn(screenNames, name);
}

/** Shows another screen. */
export const Navigate = createContext<(screen: Screen) => void>(() => undefined);

/** Loads the page anew, as another language or workspace needs. Nothing of the old page survives. */
export function reloadOn(screen?: Screen) {
  history.replaceState(null, "", screen ? `#${screen}` : location.pathname);
  location.reload();
}
