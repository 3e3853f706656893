import "./shell.css";

import { Activity, useState } from "react";

import { isUnfinished, useJobs, useWorkspace } from "../api/queries";
import { ClassifyScreen } from "../classify/ClassifyScreen";
import { Failure, Loading } from "../controls/Notice";
import { RunsScreen } from "../runs/RunsScreen";
import { TestScreens } from "../factors/TestScreens";
import { SentimentScreen } from "../series/SentimentScreen";
import { type Screen, TopBar } from "./TopBar";

/** Hidden screens keep their settings but do no work. */
export function App() {
  const [picked, setScreen] = useState<Screen>();
  const workspace = useWorkspace();
  // A lone security has no cross-section to compare factors on.
  const screen = picked ?? (workspace.data?.prices?.stocks === 1 ? "Sentiment" : "Compare");
  const { data: jobs = [], error: jobsError } = useJobs();
  return (
    <div className="app">
      <TopBar screen={screen} onScreen={setScreen} workspace={workspace.data} unfinished={jobs.filter(isUnfinished).length} />
      <Failure message={(workspace.error ?? jobsError)?.message} />
      {workspace.isPending && <Loading>Opening the workspace…</Loading>}
      {workspace.data && (
        <>
          <Activity mode={screen === "Runs" || screen === "Classify" || screen === "Sentiment" ? "hidden" : "visible"}>
            <TestScreens screen={screen} workspace={workspace.data} onStartRun={() => setScreen("Runs")} />
          </Activity>
          <Activity mode={screen === "Sentiment" ? "visible" : "hidden"}>
            <SentimentScreen workspace={workspace.data} />
          </Activity>
          <Activity mode={screen === "Runs" ? "visible" : "hidden"}>
            <RunsScreen workspace={workspace.data} jobs={jobs} />
          </Activity>
          <Activity mode={screen === "Classify" ? "visible" : "hidden"}>
            <ClassifyScreen workspace={workspace.data} jobs={jobs} />
          </Activity>
        </>
      )}
    </div>
  );
}
