import { useIsMutating } from "@tanstack/react-query";
import { useState } from "react";

import type { Workspace } from "../api/types";
import { Failure, Loading } from "../controls/Notice";
import { useSettled } from "../controls/settled";
import { t } from "../language";
import { type Batch, type Batches, nameOf } from "./batches";
import { ImportFields } from "./ImportFields";
import { Outcome } from "./Outcome";
import { PreviewTables } from "./PreviewTables";
import { importing, useCancelImport, useImport, usePreview, useProgress } from "./queries";
import { count } from "./wording";

interface Props {
  batch: Batch;
  files: Batches;
  workspace: Workspace;
}

/** Takes a batch from its preview to its outcome. */
export function BatchCard({ batch, files, workspace }: Props) {
  const [first = "", ...others] = batch.request.sources.map(({ name }) => nameOf(name));
  const title = others.length === 0 ? first : t(`${first} and ${others.length} more like it`, `${first} 等 ${others.length + 1} 个同类文件`);
  return (
    <section className="card stack" aria-label={title}>
      {batch.report ? (
        <>
          <header className="row">
            <h2 className="grow">{title}</h2>
            <button onClick={() => files.remove(batch)}>{t("Dismiss", "关闭")}</button>
          </header>
          <Outcome report={batch.report} />
        </>
      ) : (
        <Pending title={title} batch={batch} files={files} workspace={workspace} />
      )}
    </section>
  );
}

function Pending({ title, batch, files, workspace }: Props & { title: string }) {
  const [settled] = useSettled(batch.request);
  const preview = usePreview(batch.key, { ...settled, sources: settled.sources.slice(0, 1) }, workspace.market);
  const importer = useImport();
  // Set from the promise, since a hidden screen's hooks miss the end of a mutation.
  const [attempt, setAttempt] = useState<{ running?: true; failure?: string }>({});
  const anyImporting = useIsMutating(importing) > 0;
  const outdated = settled !== batch.request || preview.isFetching;
  const problem = preview.error?.message ?? preview.data?.problem;
  const change = (changes: Partial<Batch["request"]>) => {
    setAttempt({});
    files.change(batch, changes);
  };
  const start = () => {
    setAttempt({ running: true });
    importer.mutateAsync({ ...batch.request, kind: preview.data?.kind }).then(
      (report) => files.finish(batch, report),
      (error: unknown) => setAttempt({ failure: (error as Error).message }),
    );
  };
  return (
    <>
      <header className="row">
        <h2 className="grow">{title}</h2>
        {attempt.running ? (
          <Progress />
        ) : (
          <>
            {outdated && <Loading>{t("Reading…", "正在读取…")}</Loading>}
            {batch.request.sources.length > 1 && <button onClick={() => files.split(batch)}>{t("Take one by one", "逐个处理")}</button>}
            <button onClick={() => files.remove(batch)}>{t("Remove", "移除")}</button>
            <button className="primary" disabled={outdated || anyImporting || Boolean(problem)} onClick={start}>
              {t("Import", "导入")}
            </button>
          </>
        )}
      </header>
      <Failure message={attempt.failure ?? problem} />
      {preview.data && (
        <fieldset className="stack" disabled={attempt.running}>
          <ImportFields request={batch.request} preview={preview.data} workspace={workspace} onChange={change} />
          <PreviewTables preview={preview.data} chosen={batch.request.columns ?? {}} onChoose={(columns) => change({ columns })} />
        </fieldset>
      )}
    </>
  );
}

function Progress() {
  const { data: { rows, share } = { rows: 0, share: 0 } } = useProgress();
  const cancel = useCancelImport();
  return (
    <>
      <span role="status">{t(`Importing… ${count(rows)} rows read`, `正在导入… 已读取 ${count(rows)} 行`)}</span>
      <progress value={share > 0 && share < 1 ? share : undefined} />
      <button onClick={() => cancel.mutate()}>{t("Cancel", "取消")}</button>
    </>
  );
}
