import "./sheet.css";

import { type ReactNode, use, useEffect, useEffectEvent } from "react";

import type { BacktestRequest, Chart, Sheet, Table } from "../api/types";
import { Loading, Warning } from "../controls/Notice";
import { SheetExports } from "../export/SheetExports";
import { t } from "../language";
import { SheetActions } from "./actions";
import { ChartCard } from "./ChartCard";
import { LinkedCharts, ZoomReset } from "./LinkedCharts";
import { seriesColor, usePalette } from "./palette";
import { TableView } from "./TableView";
import { widthOf } from "./width";

/** The most columns, and letters in a row, that fit in the width of one chart. */
const narrow = { columns: 5, letters: 60 };

function isWide(table: Table | undefined): boolean {
  const widths = (table?.columns ?? []).map((_, c) => (table?.rows ?? []).reduce((widest, row) => Math.max(widest, widthOf(row?.[c] ?? "")), 0));
  return widths.length > narrow.columns || widths.reduce((sum, width) => sum + width, 0) > narrow.letters;
}

interface Props {
  sheet: Sheet;
  /** An outdated sheet is dimmed while its successor is computed. */
  outdated: boolean;
  /** What is still being computed of a sheet that comes in parts. Its figures so far are final. */
  pending?: string;
  backtest?: BacktestRequest;
  /** Stands below the first table and its charts. */
  children?: ReactNode;
}

/** Shows any sheet, with its first charts beside or below its first table, or its passages side by side below that. */
export function SheetView({ sheet, outdated, pending, backtest, children }: Props) {
  const palette = usePalette();
  const busy = outdated || Boolean(pending);
  const { onFinished } = use(SheetActions);
  const finish = useEffectEvent(() => onFinished?.());
  useEffect(() => {
    if (!busy) finish();
  }, [busy, sheet]);
  const swatch = (name: string) => {
    const series = sheet.charts?.[0]?.series?.find((line) => line.name === name);
    return series && <i className="swatch" style={{ background: seriesColor(series, palette) }} />;
  };
  const tables = (sheet.summary ?? []).map((table) => <TableCard key={table.title} table={table} wide={isWide(table)} markOf={table.sortable ? swatch : undefined} />);
  const leading = isWide(sheet.summary?.[0]) ? 2 : 1;
  // It comes last of a sheet in parts, so it stands below what is on screen by then.
  const abstract = Boolean(sheet.abstract?.length) && <p className="card wide">{sheet.abstract?.join(t(" ", ""))}</p>;
  const card = (chart: Chart) => <ChartCard key={chart.id} chart={chart} synthetic={sheet.synthetic} outdated={busy} />;
  const passages = (sheet.charts ?? []).filter(({ kind }) => kind === "passage").map(card);
  const charts = (sheet.charts ?? []).filter(({ kind }) => kind !== "passage").map(card);
  return (
    <LinkedCharts>
      <article className={outdated ? "sheet stack outdated" : "sheet stack"} aria-busy={busy}>
        <header className="row">
          <div className="sheet-title grow">
            <h1>{sheet.title}</h1>
            <p className="muted">{sheet.subtitle}</p>
          </div>
          {outdated ? <Loading>{t("Updating…", "正在更新…")}</Loading> : pending && <Loading>{pending}</Loading>}
          <ZoomReset />
          <SheetExports sheet={sheet} outdated={busy} backtest={backtest} />
        </header>
        {sheet.warnings?.map((warning, i) => <Warning key={i}>{warning}</Warning>)}
        <div className="figures">
          {passages.length > 0 ? (
            <>
              <div className="wide">{tables.slice(0, 1)}</div>
              <div className="passages wide">{passages}</div>
              {abstract}
              {charts}
              {tables.slice(1)}
            </>
          ) : (
            <>
              {tables.slice(0, 1)}
              {charts.slice(0, leading)}
              {children && <div className="wide">{children}</div>}
              {abstract}
              {tables.slice(1)}
              {charts.slice(leading)}
            </>
          )}
          {Boolean(sheet.conventions?.length) && (
            <section className="card stack wide">
              <h2>{t("Conventions", "计算口径")}</h2>
              <ul className="muted">{sheet.conventions?.map((convention) => <li key={convention}>{convention}</li>)}</ul>
            </section>
          )}
          {sheet.appendix?.map((table) => <TableCard key={table.title} table={table} wide />)}
        </div>
      </article>
    </LinkedCharts>
  );
}

function TableCard({ table, wide, markOf }: { table: Table; wide: boolean; markOf?: (name: string) => ReactNode }) {
  return (
    <section className={wide ? "card wide" : "card"}>
      <TableView table={table} markOf={markOf} />
    </section>
  );
}
