import "../data/data.css";

import { useEffect } from "react";

import type { Workspace } from "../api/types";
import { Failure, Loading } from "../controls/Notice";
import { BatchCard } from "../data/BatchCard";
import { useBatches } from "../data/batches";
import { FilePicker } from "../data/FilePicker";
import { t } from "../language";

type Files = ReturnType<typeof useNewFiles>;

/** The corpora that a factor scores, through any blends. */
function corporaOf(workspace: Workspace, name: string, within: string[] = []): string[] {
  const run = workspace.factors?.find((factor) => factor.name === name)?.run;
  if (!run || within.includes(name)) return [];
  return run.blend ? (run.blend.factors ?? []).flatMap((member) => corporaOf(workspace, member, [...within, name])) : [run.spec.texts];
}

/** Holds the day's files. Their texts or values go to the factor, and not under the file's own name. */
export function useNewFiles(workspace: Workspace, factor: string) {
  const files = useBatches();
  const isImported = workspace.factors?.some(({ name, run }) => name === factor && !run);
  useEffect(() => {
    const names: Record<string, string | undefined> = { texts: corporaOf(workspace, factor)[0], factor: isImported ? factor : undefined };
    for (const batch of files.batches) {
      const name = names[batch.request.kind ?? ""];
      if (name && batch.request.name === undefined && !batch.report) files.change(batch, { name });
    }
  });
  return { ...files, waiting: files.receipt !== undefined || files.batches.some(({ report }) => !report) };
}

export function ImportButton({ files }: { files: Files }) {
  return <FilePicker onPick={files.add}>{t("Import new files…", "导入新文件…")}</FilePicker>;
}

export function NewFiles({ files, workspace }: { files: Files; workspace: Workspace }) {
  return (
    <>
      {files.receipt && <Loading>{t(`Reading ${files.receipt.name}…`, `正在读取 ${files.receipt.name}…`)}</Loading>}
      <Failure message={files.failures.join("\n")} />
      {files.batches.map((batch) => (
        <BatchCard key={batch.key} batch={batch} files={files} workspace={workspace} />
      ))}
    </>
  );
}
