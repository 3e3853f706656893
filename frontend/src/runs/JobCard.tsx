import { useState } from "react";

import { isUnfinished, useCancel, useSentiment, useWorkspace } from "../api/queries";
import type { Job, SentimentIndex, Spec } from "../api/types";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Notice";
import { SheetPane } from "../factors/SheetPane";
import { t } from "../language";
import { duration } from "./duration";
import { JobProgress } from "./JobProgress";
import { LossCurves } from "./LossCurves";
import { factorsOf } from "./options";
import { useDismiss, useResume } from "./queries";

const states: Record<Job["state"], string> = {
  queued: t("queued", "排队中"),
  running: t("running", "运行中"),
  done: t("done", "已完成"),
  failed: t("failed", "失败"),
  cancelled: t("cancelled", "已取消"),
  interrupted: t("interrupted", "已中断"),
};

export function JobCard({ job, onClone }: { job: Job; onClone?: (spec: Spec) => void }) {
  const [cancel, resume, dismiss] = [useCancel(), useResume(), useDismiss()];
  const { spec, state, study } = job;
  const log = job.log ?? [];
  const isList = spec.plugin === "today"; // which is asked for again on its own screen
  const stopped = !isUnfinished(job) && state !== "done" && !isList;
  const leaving = resume.isPending || dismiss.isPending;
  const what = study ? factorsOf(job).join(", ") : [spec.plugin, spec.preset, spec.texts].filter(Boolean).join(" · ");
  return (
    <article className="card stack job" aria-label={spec.name}>
      <div className="row">
        <span className={`badge ${state}`}>{states[state]}</span>
        <h2>{spec.name}</h2>
        <span className="grow muted">{what}</span>
        <Models job={job} />
        {job.seconds > 0 && <span className="figure muted">{duration(job.seconds)}</span>}
        {isUnfinished(job) && (
          <button disabled={cancel.isPending} onClick={() => cancel.mutate(job.id)}>
            {cancel.isPending ? t("Stopping…", "正在停止…") : t("Cancel", "取消")}
          </button>
        )}
        {stopped && (
          <button disabled={leaving} onClick={() => resume.mutate(job.id)}>
            {t("Resume", "继续")}
          </button>
        )}
        {onClone && state !== "done" && !study && !job.classifier && !isList && <button onClick={() => onClone(spec)}>{t("Clone", "克隆")}</button>}
        {!isUnfinished(job) && (
          <button disabled={leaving} onClick={() => dismiss.mutate(job.id)}>
            {t("Dismiss", "移除")}
          </button>
        )}
      </div>
      {state === "running" && <JobProgress job={job} />}
      {stopped && <ResumeNote job={job} />}
      <Failure message={(cancel.error ?? resume.error ?? dismiss.error)?.message ?? job.error} />
      {state === "done" && study?.indices?.map((index, i) => <IndexButton key={i} index={index} job={job} />)}
      {job.curves > 0 && <LossCurves job={job} />}
      {log.length > 0 && (
        <details>
          <summary className="muted">{t("Log", "日志")}</summary>
          <div className="log">
            <pre>{log.join("\n")}</pre>
          </div>
        </details>
      )}
    </article>
  );
}

function Models({ job: { fitted, reused } }: { job: Job }) {
  if (fitted + reused === 0) return null;
  return <span className="figure muted">{t(`Models: ${fitted} trained, ${reused} reused`, `模型：新训练 ${fitted} 个，复用 ${reused} 个`)}</span>;
}

function ResumeNote({ job }: { job: Job }) {
  const replaced = (useWorkspace().data?.factors ?? []).map(({ name }) => name).filter((name) => factorsOf(job).includes(name));
  const notes = [
    job.fitted + job.reused > 0 && t("Finished folds are kept, and resuming reuses them.", "已完成的折均已保存，继续运行时直接复用。"),
    replaced.length > 0 && t(`Resuming will replace: ${replaced.join(", ")}.`, `继续运行将替换：${replaced.join("、")}。`),
  ].filter(Boolean);
  return notes.length > 0 && <small>{notes.join(" ")}</small>;
}

function IndexButton({ index, job }: { index: SentimentIndex; job: Job }) {
  const [shown, setShown] = useState(false);
  const title = t(`Sentiment index of ${index.run}`, `${index.run} 的情绪指数`);
  return (
    <div>
      <button onClick={() => setShown(true)}>{title}</button>
      {shown && (
        <Dialog wide title={title} onClose={() => setShown(false)}>
          <IndexSheet index={index} job={job} />
        </Dialog>
      )}
    </div>
  );
}

function IndexSheet({ index, job }: { index: SentimentIndex; job: Job }) {
  const revision = JSON.stringify([job.id, useWorkspace().dataUpdatedAt]);
  return <SheetPane sheet={useSentiment(index, revision)} waiting={t("Testing the index…", "正在检验指数…")} />;
}
