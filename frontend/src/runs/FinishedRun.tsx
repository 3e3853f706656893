import { useState } from "react";

import type { Run, Spec } from "../api/types";
import { Failure, Warning } from "../controls/Notice";
import { type View, viewNames, viewsOf } from "../inspect/Inspector";
import { t } from "../language";
import { TableView } from "../sheet/TableView";
import { duration } from "./duration";
import { OutdatedBadge } from "./OutdatedBadge";
import { isCurrent, useRunFolds } from "./queries";
import { DeleteDialog, DifferencesDialog, RenameDialog, TagsDialog } from "./RunDialogs";
import { Timeline } from "./Timeline";

interface Props {
  run: Run;
  /** All of them, to set this one against. */
  runs: Run[];
  onInspect: (view: View) => void;
  onClone: (spec: Spec) => void;
}

export function FinishedRun(props: Props) {
  const { record, replaced, tags } = props.run;
  const [open, setOpen] = useState(false);
  const settings = record.sweep?.settings?.length;
  return (
    <details className="card record" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <strong>{record.name}</strong>
        {replaced && <span className="badge">{t("replaced", "已替换")}</span>}
        {record.deleted && <span className="badge">{t("deleted", "已删除")}</span>}
        <OutdatedBadge outdated={props.run.outdated} />
        {settings && <span className="badge">{t(`${settings} settings`, `${settings} 个参数组合`)}</span>}
        {tags?.map((tag) => (
          <span key={tag} className="badge tag">
            {tag}
          </span>
        ))}
        <span className="muted">{inBrief(props.run)}</span>
      </summary>
      {open && <Details {...props} />}
    </details>
  );
}

function inBrief({ record: { plugin, blend, device, folds, reused, first, last, seconds }, account }: Run): string {
  if (!account) return t("imported", "导入的因子");
  const period = t(`${first} to ${last}`, `${first} 至 ${last}`);
  if (blend) return [t("blend", "合成因子"), period].join(" · ");
  const training = folds === 0 ? t("no training", "无需训练") : t(folds === 1 ? "1 fold" : `${folds} folds`, `${folds} 折`);
  return [plugin, device, training + (reused > 0 ? t(` (${reused} reused)`, `（复用 ${reused} 折）`) : ""), period, duration(seconds)].join(" · ");
}

function Details({ run, runs, onInspect, onClone }: Props) {
  const { record, account, choices, left_out, outdated } = run;
  const [dialog, setDialog] = useState<"differences" | "rename" | "tags" | "delete">();
  const shared = { run, onClose: () => setDialog(undefined) };
  const hasModel = account && !record.blend;
  return (
    <div className="stack">
      <div className="row actions">
        {hasModel &&
          isCurrent(run) &&
          viewsOf(record).map((view) => (
            <button key={view} onClick={() => onInspect(view)}>
              {viewNames[view]}
            </button>
          ))}
        <span className="grow" />
        {hasModel && <button onClick={() => onClone(record.spec)}>{t("Clone", "克隆")}</button>}
        {account && <button onClick={() => setDialog("differences")}>{t("What differs…", "对比差异…")}</button>}
        {isCurrent(run) && (
          <>
            <button onClick={() => setDialog("rename")}>{t("Rename…", "重命名…")}</button>
            <button onClick={() => setDialog("tags")}>{t("Tags…", "标记…")}</button>
            <button onClick={() => setDialog("delete")}>{t("Delete…", "删除…")}</button>
          </>
        )}
      </div>
      {outdated && (outdated.state === "stale" ? <Warning>{outdated.reason}</Warning> : <p className="muted">{outdated.reason}</p>)}
      {dialog === "differences" && <DifferencesDialog {...shared} runs={runs} />}
      {dialog === "rename" && <RenameDialog {...shared} />}
      {dialog === "tags" && <TagsDialog {...shared} />}
      {dialog === "delete" && <DeleteDialog {...shared} />}
      {account && <TableView table={{ ...account, title: t("Record", "运行记录") }} />}
      {choices && <TableView table={choices} />}
      {Boolean(record.schedule?.length) && <RunFolds run={run} />}
      {hasModel && <TableView table={left_out} />}
    </div>
  );
}

function RunFolds({ run }: { run: Run }) {
  const { data: folds, error } = useRunFolds(run);
  if (!folds) return <Failure message={error?.message} />;
  return (
    <div className="stack fold-table">
      <Timeline folds={folds} ticks={9} />
      <TableView table={folds.table} />
    </div>
  );
}
