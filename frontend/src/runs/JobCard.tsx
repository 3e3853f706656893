import { isUnfinished, useCancel } from "../api/queries";
import type { Job } from "../api/types";
import { Failure } from "../controls/Notice";
import { duration } from "./duration";

export function JobCard({ job }: { job: Job }) {
  const cancel = useCancel();
  const { spec, state } = job;
  const log = job.log ?? [];
  const stopping = cancel.isPending || cancel.isSuccess;
  return (
    <article className="card stack job" aria-label={spec.name}>
      <div className="row">
        <span className={`badge ${state}`}>{state}</span>
        <h2>{spec.name}</h2>
        <span className="grow muted">{[spec.plugin, spec.preset, spec.texts].filter(Boolean).join(" · ")}</span>
        {job.seconds > 0 && <span className="figure muted">{duration(job.seconds)}</span>}
        {isUnfinished(job) && (
          <button disabled={stopping} onClick={() => cancel.mutate(job.id)}>
            {stopping ? "Stopping…" : "Cancel"}
          </button>
        )}
      </div>
      {state === "running" && <Progress progress={job.progress} />}
      {state === "cancelled" && (job.progress.fold > 1 || (job.progress.setting ?? 0) > 1) && <small>Finished folds are kept: start the same run again to resume.</small>}
      <Failure message={job.error ?? cancel.error?.message} />
      {log.length > 0 && (
        <details>
          <summary className="muted">Log</summary>
          <div className="log">
            <pre>{log.join("\n")}</pre>
          </div>
        </details>
      )}
    </article>
  );
}

function Progress({ progress: { setting, settings, fold, folds, stage, done, total, metrics = {} } }: { progress: Job["progress"] }) {
  return (
    <>
      <div className="row">
        {setting !== undefined && (
          <strong className="figure">
            Setting {setting} of {settings}
          </strong>
        )}
        {fold > 0 && (
          <strong className="figure">
            Fold {fold} of {folds}
          </strong>
        )}
        <span className="grow">{stage || "starting"}</span>
        {total > 0 && (
          <span className="figure muted">
            {done.toLocaleString("en")} / {total.toLocaleString("en")}
          </span>
        )}
      </div>
      <progress aria-label="Progress of this stage" max={total || 1} value={total > 0 ? done : undefined} />
      <p className="metrics">
        {Object.entries(metrics).map(([name, value]) => (
          <span key={name} className="figure">
            <span className="muted">{name.replaceAll("_", " ")}</span> {Number(value.toPrecision(4))}
          </span>
        ))}
      </p>
    </>
  );
}
