import { useExport } from "../api/export";
import type { ImportReport } from "../api/types";
import { Failure } from "../controls/Notice";
import { ExportOutcome } from "../export/ExportOutcome";
import { t } from "../language";
import { useRejections } from "./queries";
import { Rejections } from "./Rejections";
import { count, kindNames } from "./wording";

/** The most notes to show; many files may each have their own. */
const mostNotes = 8;

/** Accounts for every row of an import. */
export function Outcome({ report }: { report: ImportReport }) {
  const { id = 0, rows, duplicates, rejected } = report;
  const rejections = report.rejections ?? [];
  const files = report.files ?? [];
  const all = useRejections();
  const exporter = useExport();
  const ignored = [...new Set(files.flatMap((file) => file.ignored ?? []))];
  const notes = new Set([
    ...(ignored.length > 0 ? [t(`not read: ${ignored.join(", ")}`, `未读取的列：${ignored.join("、")}`)] : []),
    ...(report.notes ?? []),
    ...files.flatMap((file) => file.notes ?? []),
  ]);
  const title =
    rejections.length < rejected
      ? t(`The first ${rejections.length} rejected rows`, `前 ${rejections.length} 个被拒绝的行`)
      : t("Rejected rows", "被拒绝的行");
  return (
    <>
      <p role="status" className="outcome">
        <span className="badge met">{[kindNames[report.kind], report.name].filter(Boolean).join(" · ")}</span>{" "}
        {t(
          `${count(rows)} rows added, ${count(duplicates)} duplicates, ${count(rejected)} rejected`,
          `新增 ${count(rows)} 行，重复 ${count(duplicates)} 行，拒绝 ${count(rejected)} 行`,
        )}
      </p>
      {notes.size > 0 && <ul className="import-notes muted">{[...notes].slice(0, mostNotes).map((note) => <li key={note}>{note}</li>)}</ul>}
      {rejected > 0 && (
        <Rejections title={title} rejections={rejections} withFiles={files.length > 1}>
          <button disabled={all.isPending || exporter.isPending} onClick={() => all.mutate(id, { onSuccess: (sheet) => exporter.mutate({ format: "xlsx", sheet }) })}>
            {t("Export rejected rows", "导出被拒绝的行")}
          </button>
        </Rejections>
      )}
      <Failure message={all.error?.message} />
      <ExportOutcome exported={exporter.data} error={exporter.error} onDismiss={exporter.reset} />
    </>
  );
}
