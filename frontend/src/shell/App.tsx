import "./shell.css";

import { Activity, useState } from "react";

import { isUnfinished, useJobs, useWorkspace } from "../api/queries";
import { ClassifyScreen } from "../classify/ClassifyScreen";
import { Failure, Loading } from "../controls/Notice";
import { DataScreen } from "../data/DataScreen";
import { RunsScreen } from "../runs/RunsScreen";
import { TestScreens } from "../factors/TestScreens";
import { SentimentScreen } from "../series/SentimentScreen";
import { TodayScreen } from "../today/TodayScreen";
import { Navigate, type Screen } from "./navigation";
import { TopBar } from "./TopBar";

/** Hidden screens keep their settings but do no work. */
export function App() {
  const [picked, setScreen] = useState<Screen>();
  const workspace = useWorkspace();
  // A lone security has no cross-section to compare factors on.
  const screen = picked ?? (workspace.data?.prices?.stocks === 1 ? "sentiment" : "compare");
  const { data: jobs = [], error: jobsError } = useJobs();
  return (
    <div className="app">
      <TopBar screen={screen} onScreen={setScreen} workspace={workspace.data} unfinished={jobs.filter(isUnfinished).length} />
      <Failure message={(workspace.error ?? jobsError)?.message} />
      {workspace.isPending && <Loading>Opening the workspace…</Loading>}
      {workspace.data && (
        <Navigate value={setScreen}>
          <Activity mode={screen === "compare" || screen === "backtest" || screen === "events" ? "visible" : "hidden"}>
            <TestScreens screen={screen} workspace={workspace.data} />
          </Activity>
          <Activity mode={screen === "sentiment" ? "visible" : "hidden"}>
            <SentimentScreen workspace={workspace.data} />
          </Activity>
          <Activity mode={screen === "runs" ? "visible" : "hidden"}>
            <RunsScreen workspace={workspace.data} jobs={jobs} />
          </Activity>
          <Activity mode={screen === "classify" ? "visible" : "hidden"}>
            <ClassifyScreen workspace={workspace.data} jobs={jobs} />
          </Activity>
          <Activity mode={screen === "today" ? "visible" : "hidden"}>
            <TodayScreen workspace={workspace.data} />
          </Activity>
          <Activity mode={screen === "data" ? "visible" : "hidden"}>
            <DataScreen workspace={workspace.data} />
          </Activity>
        </Navigate>
      )}
    </div>
  );
}
