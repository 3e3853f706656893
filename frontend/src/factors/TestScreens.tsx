import { Activity, use } from "react";

import type { Workspace } from "../api/types";
import { Empty } from "../controls/Notice";
import { t } from "../language";
import { canRun, MissingData } from "../shell/MissingData";
import { Navigate, type Screen } from "../shell/navigation";
import { BacktestScreen } from "./BacktestScreen";
import { CompareScreen } from "./CompareScreen";
import { EventsScreen } from "./EventsScreen";
import { useTerms } from "./terms";

const screens = { compare: CompareScreen, backtest: BacktestScreen, events: EventsScreen };

/** The screens that test factors, which share their terms. */
export function TestScreens({ screen, workspace }: { screen: Screen; workspace: Workspace }) {
  const terms = useTerms();
  const navigate = use(Navigate);
  if (workspace.prices && workspace.factors?.length) {
    return Object.entries(screens).map(([name, Test]) => (
      <Activity key={name} mode={name === screen ? "visible" : "hidden"}>
        <Test workspace={workspace} terms={terms} />
      </Activity>
    ));
  }
  if (!canRun(workspace)) return <MissingData workspace={workspace} />;
  return (
    <Empty title={t("No factors yet", "还没有因子")}>
      <p>{t("A run turns the texts of this workspace into a factor, which then shows here.", "运行会把工作区中的文本变成因子，完成后显示在这里。")}</p>
      <button className="primary" onClick={() => navigate("runs")}>
        {t("Set up a run", "新建运行")}
      </button>
    </Empty>
  );
}
