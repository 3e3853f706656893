import { useState } from "react";

import type { ImportRecord } from "../api/types";
import { Dialog } from "../controls/Dialog";
import { Failure, Loading } from "../controls/Notice";
import { t } from "../language";
import { nameOf } from "./batches";
import { Outcome } from "./Outcome";
import { useImports, useReport } from "./queries";
import { UndoDialog } from "./UndoDialog";
import { count, kindNames } from "./wording";

function filesOf({ files }: ImportRecord): string {
  const [first, ...others] = files ?? [];
  if (!first) return "–";
  return others.length > 0 ? `${nameOf(first.file)} +${others.length}` : nameOf(first.file);
}

/** Swedish writes times as ISO 8601 does. */
function timeOf({ imported_at }: ImportRecord): string {
  return new Date(imported_at * 1000).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
}

/** Lists the past imports, each of which opens its outcome and can be undone. */
export function History() {
  const imports = useImports();
  const [opened, setOpened] = useState<ImportRecord>();
  const [undoing, setUndoing] = useState<ImportRecord>();
  if (!imports.data?.length) return <Failure message={imports.error?.message} />;
  const title = t("Past imports", "导入记录");
  return (
    <section className="card data-table history">
      <h2>{title}</h2>
      <div>
        <table aria-label={title}>
          <thead>
            <tr>
              <th scope="col" className="numeric">{t("No.", "编号")}</th>
              {[t("When", "时间"), t("Kind", "类型"), t("Name", "名称"), t("Files", "文件")].map((name) => <th key={name} scope="col">{name}</th>)}
              {[t("Added", "新增"), t("Duplicates", "重复"), t("Rejected", "拒绝")].map((name) => <th key={name} scope="col" className="numeric">{name}</th>)}
              <td />
            </tr>
          </thead>
          <tbody>
            {imports.data.map((record) => (
              <tr key={record.id} onClick={() => setOpened(record)}>
                <td className="numeric">{record.id}</td>
                <td>
                  <button className="plain">{timeOf(record)}</button>
                </td>
                <td>{kindNames[record.kind]}</td>
                <td>{record.name}</td>
                <td className="prose">{filesOf(record)}</td>
                {[record.rows, record.duplicates, record.rejected].map((rows, i) => <td key={i} className="numeric">{count(rows)}</td>)}
                <td className="numeric">
                  <button
                    className="plain"
                    aria-label={t(`Undo import ${record.id}`, `撤销第 ${record.id} 次导入`)}
                    onClick={(event) => {
                      event.stopPropagation();
                      setUndoing(record);
                    }}
                  >
                    {t("Undo…", "撤销…")}
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {undoing && (
        <UndoDialog
          id={undoing.id ?? 0}
          about={[timeOf(undoing), kindNames[undoing.kind], undoing.name, undoing.files?.length && filesOf(undoing)].filter(Boolean).join(" · ")}
          onClose={() => setUndoing(undefined)}
        />
      )}
      {opened && (
        <Dialog title={`${timeOf(opened)} · ${filesOf(opened)}`} wide onClose={() => setOpened(undefined)}>
          <PastOutcome id={opened.id ?? 0} />
        </Dialog>
      )}
    </section>
  );
}

function PastOutcome({ id }: { id: number }) {
  const report = useReport(id);
  if (report.error) return <Failure message={report.error.message} />;
  return <div className="stack">{report.data ? <Outcome report={report.data} /> : <Loading>{t("Reading…", "正在读取…")}</Loading>}</div>;
}
