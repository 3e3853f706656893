import "./runs.css";

import { useQueryClient } from "@tanstack/react-query";
import { Activity, useEffect, useState } from "react";

import { isUnfinished, usePlugins } from "../api/queries";
import type { Job, Spec, Workspace } from "../api/types";
import { CareButton } from "../care/CareDialog";
import { Failure, Loading } from "../controls/Notice";
import { Inspector, type View } from "../inspect/Inspector";
import { t } from "../language";
import { canRun, MissingData } from "../shell/MissingData";
import { type Draft, draftOf } from "./draft";
import { FinishedRuns } from "./FinishedRuns";
import { JobCard } from "./JobCard";
import { factorsOf, freeName } from "./options";
import { RunForm } from "./RunForm";
import { StudyForm } from "./StudyForm";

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

const forms = { run: t("New run", "新建运行"), study: t("Run a study", "运行研究") };

function Runs({ workspace, jobs, onOpen }: Props & { onOpen: (opened: Opened) => void }) {
  const plugins = usePlugins();
  const [form, setForm] = useState("run");
  // Each clone, and each clearing, starts a new form.
  const [start, setStart] = useState<{ count: number; cloned?: Draft }>({ count: 0 });
  useStudiesResults(jobs);
  if (!canRun(workspace) && !workspace.factors?.length) return <MissingData workspace={workspace} />;

  const live = jobs.filter(isUnfinished);
  const taken = [...(workspace.factors ?? []).map(({ name }) => name), ...live.flatMap(factorsOf)];
  const restart = (cloned?: Draft) => {
    setStart({ count: start.count + 1, cloned });
    setForm("run");
  };
  const clone = (spec: Spec) => restart(draftOf(spec, freeName(spec.name ?? spec.plugin, taken)));
  return (
    <div className="screen runs">
      <aside>
        <div className="row forms">
          {Object.entries(forms).map(([key, name]) => (
            <button key={key} aria-pressed={key === form} onClick={() => setForm(key)}>
              {name}
            </button>
          ))}
          {form === "run" && (
            <button className="quiet" onClick={() => restart()}>
              {t("Clear the form", "清空表单")}
            </button>
          )}
        </div>
        {canRun(workspace) ? (
          <>
            <Activity mode={form === "run" ? "visible" : "hidden"}>
              {plugins.isPending && <Loading>{t("Looking for plugins…", "正在查找插件…")}</Loading>}
              <Failure message={plugins.error?.message} />
              {plugins.data && <RunForm key={start.count} workspace={workspace} plugins={plugins.data} taken={taken} cloned={start.cloned} />}
            </Activity>
            <Activity mode={form === "study" ? "visible" : "hidden"}>
              <StudyForm workspace={workspace} taken={taken} />
            </Activity>
          </>
        ) : (
          <MissingData workspace={workspace} />
        )}
      </aside>
      <main className="stack">
        <section className="stack" aria-label={t("Queue", "队列")}>
          <div className="row">
            <h1 className="grow">{t("Queue", "队列")}</h1>
            <CareButton />
          </div>
          {jobs.length === 0 && <p className="muted">{t("Nothing is running. Runs that you start wait here and go one at a time.", "当前没有运行。开始的运行会在这里排队，逐个执行。")}</p>}
          {[...live, ...jobs.filter((job) => !isUnfinished(job)).toReversed()].map((job) => (
            <JobCard key={job.id} job={job} onClone={clone} />
          ))}
        </section>
        <FinishedRuns onInspect={(name, view) => onOpen({ name, view })} onClone={clone} />
      </main>
    </div>
  );
}

/** A study stores a factor with each of its runs, long before it is done. */
function useStudiesResults(jobs: Job[]) {
  const queries = useQueryClient();
  const reached = jobs.flatMap(({ id, progress }) => (progress.run ? [id, progress.run] : [])).join();
  useEffect(() => {
    if (reached) void queries.invalidateQueries({ queryKey: ["workspace"] });
  }, [reached, queries]);
}
