import { useExport } from "../api/export";
import type { BacktestRequest, Sheet } from "../api/types";
import { Loading } from "../controls/Notice";
import { ExportOutcome } from "./ExportOutcome";

/** With a backtest, it offers that backtest's full lists too. */
export function SheetExports({ sheet, outdated, backtest }: { sheet: Sheet; outdated: boolean; backtest?: BacktestRequest }) {
  const exporter = useExport();
  const busy = outdated || exporter.isPending;
  return (
    <>
      {exporter.isPending && <Loading>Exporting…</Loading>}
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
      <ExportOutcome exported={exporter.data} error={exporter.error} onDismiss={exporter.reset} />
    </>
  );
}
