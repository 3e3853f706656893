import { Activity } from "react";

import type { Workspace } from "../api/types";
import { Empty } from "../controls/Notice";
import { canRun, MissingData } from "../shell/MissingData";
import type { Screen } from "../shell/TopBar";
import { BacktestScreen } from "./BacktestScreen";
import { CompareScreen } from "./CompareScreen";
import { EventsScreen } from "./EventsScreen";
import { useTerms } from "./terms";

const screens = { Compare: CompareScreen, Backtest: BacktestScreen, Events: EventsScreen };

/** The screens that test factors, which share their terms. */
export function TestScreens({ screen, workspace, onStartRun }: { screen: Screen; workspace: Workspace; onStartRun: () => void }) {
  const terms = useTerms();
  if (workspace.prices && workspace.factors?.length) {
    return Object.entries(screens).map(([name, Test]) => (
      <Activity key={name} mode={name === screen ? "visible" : "hidden"}>
        <Test workspace={workspace} terms={terms} />
      </Activity>
    ));
  }
  if (!canRun(workspace)) return <MissingData workspace={workspace} />;
  return (
    <Empty title="No factors yet">
      <p>A run turns the texts of this workspace into a factor, which then shows here.</p>
      <button className="primary" onClick={onStartRun}>
        Set up a run
      </button>
    </Empty>
  );
}
