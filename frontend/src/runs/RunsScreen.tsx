import "./runs.css";

import { Activity, useState } from "react";

import { usePlugins, useRuns } from "../api/queries";
import type { Job, Workspace } from "../api/types";
import { Failure, Loading } from "../controls/Notice";
import { Inspector, type View } from "../inspect/Inspector";
import { canRun, MissingData } from "../shell/MissingData";
import { FinishedRun } from "./FinishedRun";
import { JobCard } from "./JobCard";
import { RunForm } from "./RunForm";

interface Props {
  workspace: Workspace;
  jobs: Job[];
}

/** The run that is being looked into. */
interface Opened {
  name: string;
  view: View;
}

export function RunsScreen({ workspace, jobs }: Props) {
  const [opened, setOpened] = useState<Opened>();
  const record = workspace.factors?.find(({ name }) => name === opened?.name)?.run;
  return (
    <>
      <Activity mode={record ? "hidden" : "visible"}>
        <Runs workspace={workspace} jobs={jobs} onOpen={setOpened} />
      </Activity>
      {opened && record && (
        <Inspector
          key={record.started}
          workspace={workspace}
          record={record}
          view={opened.view}
          onView={(view) => setOpened({ ...opened, view })}
          onClose={() => setOpened(undefined)}
        />
      )}
    </>
  );
}

function Runs({ workspace, jobs, onOpen }: Props & { onOpen: (opened: Opened) => void }) {
  const plugins = usePlugins();
  const runs = useRuns();
  if (!canRun(workspace)) return <MissingData workspace={workspace} />;
  return (
    <div className="screen runs">
      <aside>
        {plugins.isPending && <Loading>Looking for plugins…</Loading>}
        <Failure message={plugins.error?.message} />
        {plugins.data && <RunForm workspace={workspace} plugins={plugins.data} jobs={jobs} />}
      </aside>
      <main className="stack">
        <section className="stack" aria-label="Queue">
          <h1>Queue</h1>
          {jobs.length === 0 && <p className="muted">Nothing is running. Runs that you start wait here and go one at a time.</p>}
          {jobs.toReversed().map((job) => (
            <JobCard key={job.id} job={job} />
          ))}
        </section>
        <section className="stack finished" aria-label="Finished runs">
          <h1>Finished runs</h1>
          {runs.isPending && <Loading>Reading the records…</Loading>}
          <Failure message={runs.error?.message} />
          {runs.data?.length === 0 && <p className="muted">None yet.</p>}
          {runs.data?.map((run, i, all) => (
            <FinishedRun key={all.length - i} run={run} onInspect={(view) => onOpen({ name: run.record.name, view })} />
          ))}
        </section>
      </main>
    </div>
  );
}
