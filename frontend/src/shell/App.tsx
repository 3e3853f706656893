import "./shell.css";

import { Activity, useState } from "react";

import { isUnfinished, useJobs, useWorkspace } from "../api/queries";
import { CompareScreen } from "../compare/CompareScreen";
import { Failure, Loading } from "../controls/Notice";
import { RunsScreen } from "../runs/RunsScreen";
import { type Screen, TopBar } from "./TopBar";

/** Hidden screens keep their settings but do no work. */
export function App() {
  const [screen, setScreen] = useState<Screen>("Compare");
  const workspace = useWorkspace();
  const { data: jobs = [], error: jobsError } = useJobs();
  const shown = (name: Screen) => (screen === name ? "visible" : "hidden");
  return (
    <div className="app">
      <TopBar screen={screen} onScreen={setScreen} workspace={workspace.data} unfinished={jobs.filter(isUnfinished).length} />
      <Failure message={(workspace.error ?? jobsError)?.message} />
      {workspace.isPending && <Loading>Opening the workspace…</Loading>}
      {workspace.data && (
        <>
          <Activity mode={shown("Compare")}>
            <CompareScreen workspace={workspace.data} onStartRun={() => setScreen("Runs")} />
          </Activity>
          <Activity mode={shown("Runs")}>
            <RunsScreen workspace={workspace.data} jobs={jobs} />
          </Activity>
        </>
      )}
    </div>
  );
}
