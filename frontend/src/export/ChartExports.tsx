import { useExport } from "../api/export";
import type { Chart } from "../api/types";
import { ExportOutcome } from "./ExportOutcome";

export function ChartExports({ chart, synthetic, outdated }: { chart: Chart; synthetic: boolean; outdated: boolean }) {
  const exporter = useExport();
  return (
    <>
      {(["png", "svg", "csv"] as const).map((format) => (
        <button key={format} className="quiet" title={`Export as ${format.toUpperCase()}`} disabled={outdated || exporter.isPending} onClick={() => exporter.mutate({ format, chart, synthetic })}>
          {format.toUpperCase()}
        </button>
      ))}
      <ExportOutcome exported={exporter.data} error={exporter.error} onDismiss={exporter.reset} />
    </>
  );
}
