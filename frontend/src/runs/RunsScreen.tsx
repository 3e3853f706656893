import "./runs.css";

import { usePlugins, useRuns } from "../api/queries";
import type { Job, Workspace } from "../api/types";
import { Failure, Loading } from "../controls/Notice";
import { canRun, MissingData } from "../shell/MissingData";
import { FinishedRun } from "./FinishedRun";
import { JobCard } from "./JobCard";
import { RunForm } from "./RunForm";

export function RunsScreen({ workspace, jobs }: { workspace: Workspace; jobs: Job[] }) {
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
          {runs.data?.map((run, i, all) => <FinishedRun key={all.length - i} run={run} />)}
        </section>
      </main>
    </div>
  );
}
