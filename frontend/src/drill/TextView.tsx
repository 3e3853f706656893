import { useQueries, useQuery } from "@tanstack/react-query";

import type { Chart, ItemSheet, Sheet } from "../api/types";
import { Failure, Loading } from "../controls/Notice";
import { t } from "../language";
import { SheetActions } from "../sheet/actions";
import { SheetView } from "../sheet/SheetView";
import type { ViewProps } from "./DatedView";
import { readingQuery, textQuery, useRevision } from "./queries";
import { stepOfLink, type TextStep } from "./steps";

export function TextView({ scope, step, onOpen }: ViewProps<TextStep>) {
  const { data, error, isPending } = useQuery(textQuery(useRevision(), scope, step));
  return (
    <div className="drill-body">
      <Failure message={error?.message} />
      {isPending && <Loading>{t("Reading the text…", "正在读取文本…")}</Loading>}
      <SheetActions value={{ onLink: (link) => onOpen(step, stepOfLink(scope, link)) }}>{data && <Readings item={data} />}</SheetActions>
    </div>
  );
}

/** Each model keeps its place in the sheet, and fills it when it answers. */
function Readings({ item: { sheet, readings } }: { item: ItemSheet }) {
  const revision = useRevision();
  const answers = useQueries({ queries: (readings ?? []).map((question) => readingQuery(revision, question)) });
  const charts = answers.map(({ data, error }, i) => ({
    ...(data?.charts?.[0] ?? standIn(readings?.[i]?.run ?? "", error?.message ?? t("Asking the model…", "正在询问模型…"))),
    id: `reading-${i + 1}`,
  }));
  const sheets = [sheet, ...answers.flatMap(({ data }) => data ?? [])];
  const joined: Sheet = {
    ...sheet,
    charts: [...(sheet.charts ?? []), ...charts],
    summary: sheets.flatMap(({ summary }) => summary ?? []),
    warnings: sheets.flatMap(({ warnings }) => warnings ?? []),
  };
  return <SheetView sheet={joined} outdated={false} pending={answers.some(({ isPending }) => isPending) ? t("Weighing the words…", "正在计算词语权重…") : undefined} />;
}

function standIn(title: string, empty: string): Chart {
  return { id: "", title, empty, kind: "passage", note: "", y_label: "", unit: "number", x: [], series: [] };
}
