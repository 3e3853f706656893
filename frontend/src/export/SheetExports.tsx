import { useExport } from "../api/export";
import type { BacktestRequest, Sheet } from "../api/types";
import { Loading } from "../controls/Notice";
import { t } from "../language";
import { ExportOutcome } from "./ExportOutcome";

const listNames = { trades: t("trades", "成交"), blocked: t("blocked", "未成交委托"), holdings: t("holdings", "持仓") };

/** With a backtest, it offers that backtest's full lists too. */
export function SheetExports({ sheet, outdated, backtest }: { sheet: Sheet; outdated: boolean; backtest?: BacktestRequest }) {
  const exporter = useExport();
  const busy = outdated || exporter.isPending;
  return (
    <>
      {exporter.isPending && <Loading>{t("Exporting…", "正在导出…")}</Loading>}
      {backtest &&
        (["trades", "blocked", "holdings"] as const).map((list) => (
          <button key={list} className="quiet" disabled={busy} onClick={() => exporter.mutate({ format: "csv", list, backtest })}>
            {listNames[list]}.csv
          </button>
        ))}
      {(["pdf", "html", "xlsx"] as const).map((format) => (
        <button key={format} disabled={busy} onClick={() => exporter.mutate({ format, sheet })}>
          {t("Export", "导出")} {format.toUpperCase()}
        </button>
      ))}
      <ExportOutcome exported={exporter.data} error={exporter.error} onDismiss={exporter.reset} />
    </>
  );
}
