import "./inspect.css";

import type { UseQueryResult } from "@tanstack/react-query";
import { Activity, useState } from "react";

import type { RunRecord, Sheet, Trading, Workspace } from "../api/types";
import { Select } from "../controls/Field";
import { Failure, Loading } from "../controls/Notice";
import { SheetView } from "../sheet/SheetView";
import { ExplainBox } from "./ExplainBox";
import { useFindings, useSensitivity } from "./queries";
import { SensitivityTerms } from "./SensitivityTerms";

export type View = "Findings" | "Explain" | "Sensitivity";

/** The views that a run has something to show in. */
export function viewsOf(record: RunRecord): View[] {
  if (record.blend) return [];
  return record.folds > 0 ? ["Findings", "Explain", "Sensitivity"] : ["Explain", "Sensitivity"];
}

interface Props {
  workspace: Workspace;
  record: RunRecord;
  view: View;
  onView: (view: View) => void;
  onClose: () => void;
}

/** Looks into one finished run. */
export function Inspector({ workspace, record, view, onView, onClose }: Props) {
  const folds = (record.schedule ?? []).filter(({ skipped }) => !skipped);
  const [chosen, setChosen] = useState<number>();
  const [trading, setTrading] = useState<Trading>({});
  const fold = chosen ?? folds.at(-1)?.number ?? 0;
  return (
    <div className="screen inspector">
      <aside className="stack">
        <button onClick={onClose}>Back to the runs</button>
        <h1>{record.name}</h1>
        <nav className="stack" aria-label="Views of the run">
          {viewsOf(record).map((name) => (
            <button key={name} aria-current={name === view || undefined} onClick={() => onView(name)}>
              {name}
            </button>
          ))}
        </nav>
        {folds.length > 0 && view !== "Sensitivity" && (
          <Select
            label="Fold"
            choices={folds.map(({ number, test_from }) => ({ value: String(number), label: `${number}, from ${test_from}` }))}
            value={String(fold)}
            onChange={(number) => setChosen(Number(number))}
          />
        )}
        <Activity mode={view === "Sensitivity" ? "visible" : "hidden"}>
          <SensitivityTerms workspace={workspace} onApply={setTrading} />
        </Activity>
      </aside>
      <main>
        {view === "Findings" && <Findings record={record} fold={fold} />}
        {view === "Sensitivity" && <Sensitivity record={record} trading={trading} revision={JSON.stringify([workspace.prices, workspace.locked])} />}
        <Activity mode={view === "Explain" ? "visible" : "hidden"}>
          <ExplainBox record={record} fold={fold} />
        </Activity>
      </main>
    </div>
  );
}

function Findings({ record, fold }: { record: RunRecord; fold: number }) {
  return <Answer sheet={useFindings(record, fold)} waiting="Reading the findings…" />;
}

function Sensitivity({ record, trading, revision }: { record: RunRecord; trading: Trading; revision: string }) {
  return <Answer sheet={useSensitivity(record, trading, revision)} waiting="Testing each setting…" />;
}

function Answer({ sheet, waiting }: { sheet: UseQueryResult<Sheet>; waiting: string }) {
  if (sheet.error) return <Failure message={sheet.error.message} />;
  if (!sheet.data) return <Loading>{waiting}</Loading>;
  return <SheetView sheet={sheet.data} outdated={sheet.isFetching} />;
}
