import type { Fold, Run, Table } from "../api/types";
import { type View, viewsOf } from "../inspect/Inspector";
import { TableView } from "../sheet/TableView";
import { duration } from "./duration";

export function FinishedRun({ run: { record, account, choices, replaced }, onInspect }: { run: Run; onInspect: (view: View) => void }) {
  const schedule = record.schedule ?? [];
  const folds = record.folds > 0 ? `${record.folds} ${record.folds === 1 ? "fold" : "folds"}` : "no training";
  return (
    <details className="card record">
      <summary>
        <strong>{record.name}</strong>
        {replaced && <span className="badge">replaced</span>}
        {record.sweep && <span className="badge">{record.sweep.settings?.length} settings</span>}
        <span className="muted">
          {[record.plugin, record.device, folds, `${record.first} to ${record.last}`, duration(record.seconds)].join(" · ")}
        </span>
      </summary>
      <div className="stack">
        {!replaced && (
          <div className="row">
            {viewsOf(record).map((view) => (
              <button key={view} onClick={() => onInspect(view)}>
                {view}
              </button>
            ))}
          </div>
        )}
        <TableView table={{ ...account, title: "Record" }} />
        {choices && <TableView table={choices} />}
        {record.folds > 0 && <TableView table={foldTable(schedule)} />}
        <TableView
          table={{
            title: "Left out",
            note: "",
            columns: [text("Reason"), numeric("Count")],
            rows: (record.left_out ?? []).map(({ reason, count }) => [reason, count.toLocaleString("en")]),
          }}
        />
      </div>
    </details>
  );
}

const text = (name: string) => ({ name, numeric: false });
const numeric = (name: string) => ({ name, numeric: true });

function foldTable(schedule: Fold[]): Table {
  return {
    title: "Folds",
    note: "",
    columns: [text("Fold"), text("Tested"), text("Model"), numeric("Train"), numeric("Validation"), numeric("Test")],
    rows: schedule.map((fold) => [
      String(fold.number),
      `${fold.test_from} to ${fold.test_to}`,
      outcome(fold),
      ...[fold.train, fold.validation, fold.test].map((samples) => samples.toLocaleString("en")),
    ]),
  };
}

function outcome({ skipped, reused, seconds }: Fold): string {
  if (skipped) return `skipped: ${skipped}`;
  return reused ? "reused" : `fitted in ${duration(seconds)}`;
}
