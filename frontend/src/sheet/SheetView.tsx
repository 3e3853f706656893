import "./sheet.css";

import { useExport } from "../api/export";
import type { BacktestRequest, Chart, Sheet, Table } from "../api/types";
import { Loading, Warning } from "../controls/Notice";
import { ChartCard } from "./ChartCard";
import { ExportOutcome } from "./ExportOutcome";
import { TableView } from "./TableView";

/** The most columns that fit in the width of one chart. */
const narrowColumns = 5;

/** Shows any sheet, with its first chart beside its first table, or its passages side by side below that. An outdated one is dimmed while its successor is computed. */
export function SheetView({ sheet, outdated, backtest }: { sheet: Sheet; outdated: boolean; backtest?: BacktestRequest }) {
  const exporter = useExport();
  const busy = outdated || exporter.isPending;
  const tables = (sheet.summary ?? []).map((table) => <TableCard key={table.title} table={table} wide={(table.columns ?? []).length > narrowColumns} />);
  const card = (chart: Chart) => (
    <ChartCard
      key={chart.id}
      chart={chart}
      synthetic={sheet.synthetic}
      busy={busy}
      onExport={(format) => exporter.mutate({ format, chart, synthetic: sheet.synthetic })}
    />
  );
  const passages = (sheet.charts ?? []).filter(({ kind }) => kind === "passage").map(card);
  const charts = (sheet.charts ?? []).filter(({ kind }) => kind !== "passage").map(card);
  return (
    <article className="sheet stack" aria-busy={outdated}>
      <header className="row">
        <div className="sheet-title grow">
          <h1>{sheet.title}</h1>
          <p className="muted">{sheet.subtitle}</p>
        </div>
        {busy && <Loading>{outdated ? "Updating…" : "Exporting…"}</Loading>}
        {backtest &&
          (["trades", "blocked", "holdings"] as const).map((list) => (
            <button key={list} className="quiet" disabled={busy} onClick={() => exporter.mutate({ format: "csv", list, backtest })}>
              {list}.csv
            </button>
          ))}
        {(["pdf", "html"] as const).map((format) => (
          <button key={format} disabled={busy} onClick={() => exporter.mutate({ format, sheet })}>
            Export {format.toUpperCase()}
          </button>
        ))}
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
      <ExportOutcome exported={exporter.data} error={exporter.error} onDismiss={exporter.reset} />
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
