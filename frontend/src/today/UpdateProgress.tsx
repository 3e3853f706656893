import { useCancel } from "../api/queries";
import type { Job } from "../api/types";
import { Failure, Loading } from "../controls/Notice";
import { t } from "../language";

/** Follows the job that issues a list, once the queue shows it. */
export function UpdateProgress({ job }: { job: Job | undefined }) {
  const cancel = useCancel();
  const { stage = "", done = 0, total = 0 } = job?.progress ?? {};
  const waiting = job?.state === "queued";
  return (
    <section className="card row" aria-label={t("Update", "更新")}>
      <Loading>{waiting ? t("Waiting for the runs ahead in the queue…", "正在等待队列中靠前的运行…") : t("Updating…", "正在更新…")}</Loading>
      <span className="grow muted">
        {stage} {total > 0 && `${done.toLocaleString("en")} / ${total.toLocaleString("en")}`}
      </span>
      <Failure message={cancel.error?.message} />
      <button disabled={!job || cancel.isPending} onClick={() => job && cancel.mutate(job.id)}>
        {t("Cancel", "取消")}
      </button>
    </section>
  );
}
