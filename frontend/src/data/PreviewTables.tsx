import type { ReactNode } from "react";

import type { Excerpt, ImportPreview } from "../api/types";
import { Warning } from "../controls/Notice";
import { t } from "../language";
import { Rejections } from "./Rejections";
import { columnName, count } from "./wording";

type Columns = Record<string, string>;

interface Props {
  preview: ImportPreview;
  /** The user's corrections: for each of our columns, the header to read it from, or none. */
  chosen: Columns;
  onChoose: (columns: Columns) => void;
}

/** Shows the top of a file as written, with what each column is taken for, and as it would be stored. */
export function PreviewTables({ preview, chosen, onChoose }: Props) {
  const known = preview.known ?? [];
  const columns = { ...preview.columns, ...chosen };
  const readAs = (header: string) => known.filter((column) => header !== "" && columns[column] === header);
  const choose = (header: string, column: string) => {
    const freed = Object.fromEntries(readAs(header).map((before) => [before, ""]));
    onChoose({ ...chosen, ...freed, ...(column && { [column]: header }) });
  };
  const unread = (header: string) => (preview.kind === "series" && Object.hasOwn(columns, header) ? t("A series", "一个序列") : t("Not read", "不读取"));
  const chooser = (header: string) => (
    <div className="field">
      <select
        aria-label={t(`Read ${header} as`, `将 ${header} 读作`)}
        className={readAs(header).length === 0 ? "unread" : undefined}
        disabled={header === ""}
        value={readAs(header)[0] ?? ""}
        onChange={(event) => choose(header, event.target.value)}
      >
        <option value="">{unread(header)}</option>
        {known.map((column) => (
          <option key={column} value={column}>
            {columnName(column)}
          </option>
        ))}
      </select>
    </div>
  );
  const { rejected, checked } = preview;
  return (
    <>
      {Boolean(preview.notes?.length) && <Warning>{preview.notes?.join("\n")}</Warning>}
      <ExcerptTable title={t("As written", "文件原文")} excerpt={preview.written} below={chooser} />
      <ExcerptTable title={t("As it will be stored", "导入后的样子")} excerpt={preview.read} nameOf={preview.kind === "series" ? undefined : columnName} />
      {rejected > 0 && (
        <Rejections
          title={t(`${count(rejected)} of the first ${count(checked)} rows would be rejected`, `前 ${count(checked)} 行中有 ${count(rejected)} 行将被拒绝`)}
          rejections={preview.rejections ?? []}
        />
      )}
    </>
  );
}

interface ExcerptProps {
  title: string;
  excerpt: Excerpt;
  nameOf?: (header: string) => string;
  below?: (header: string) => ReactNode;
}

function ExcerptTable({ title, excerpt: { header, rows }, nameOf = (name) => name, below }: ExcerptProps) {
  if (!header?.length) return null;
  return (
    <div className="data-table excerpt">
      <h3>{title}</h3>
      <div tabIndex={0}>
        <table aria-label={title}>
          <thead>
            <tr>
              {header.map((name, c) => (
                <th key={c} scope="col">
                  {nameOf(name)}
                  {below?.(name)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{rows?.map((row, r) => <tr key={r}>{row?.map((cell, c) => <td key={c}>{cell}</td>)}</tr>)}</tbody>
        </table>
      </div>
    </div>
  );
}
