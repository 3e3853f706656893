import "./sheet.css";

import type { BacktestRequest, Chart, Sheet, Table } from "../api/types";
import { Loading, Warning } from "../controls/Notice";
import { SheetExports } from "../export/SheetExports";
import { t } from "../language";
import { ChartCard } from "./ChartCard";
import { TableView } from "./TableView";

/** The most columns that fit in the width of one chart. */
const narrowColumns = 5;

/** Shows any sheet, with its first chart beside its first table, or its passages side by side below that. An outdated one is dimmed while its successor is computed. */
export function SheetView({ sheet, outdated, backtest }: { sheet: Sheet; outdated: boolean; backtest?: BacktestRequest }) {
  const tables = (sheet.summary ?? []).map((table) => <TableCard key={table.title} table={table} wide={(table.columns ?? []).length > narrowColumns} />);
  const card = (chart: Chart) => <ChartCard key={chart.id} chart={chart} synthetic={sheet.synthetic} outdated={outdated} />;
  const passages = (sheet.charts ?? []).filter(({ kind }) => kind === "passage").map(card);
  const charts = (sheet.charts ?? []).filter(({ kind }) => kind !== "passage").map(card);
  return (
    <article className="sheet stack" aria-busy={outdated}>
      <header className="row">
        <div className="sheet-title grow">
          <h1>{sheet.title}</h1>
          <p className="muted">{sheet.subtitle}</p>
        </div>
        {outdated && <Loading>{t("Updating…", "正在更新…")}</Loading>}
        <SheetExports sheet={sheet} outdated={outdated} backtest={backtest} />
      </header>
      {sheet.warnings?.map((warning, i) => <Warning key={i}>{warning}</Warning>)}
      <div className="figures">
        {passages.length > 0 ? (
          <>
            <div className="wide">{tables.slice(0, 1)}</div>
            <div className="passages wide">{passages}</div>
            {charts}
            {tables.slice(1)}
          </>
        ) : (
          <>
            {tables.slice(0, 1)}
            {charts.slice(0, 1)}
            {tables.slice(1)}
            {charts.slice(1)}
          </>
        )}
        <section className="card stack wide">
          <h2>Conventions</h2>
          <ul className="muted">{sheet.conventions?.map((convention) => <li key={convention}>{convention}</li>)}</ul>
        </section>
        {sheet.appendix?.map((table) => <TableCard key={table.title} table={table} wide />)}
      </div>
    </article>
  );
}

function TableCard({ table, wide }: { table: Table; wide: boolean }) {
  return (
    <section className={wide ? "card wide" : "card"}>
      <TableView table={table} />
    </section>
  );
}
