import "./inspect.css";

import type { UseQueryResult } from "@tanstack/react-query";
import { Activity, useState } from "react";

import { usePlugins } from "../api/queries";
import type { RunRecord, Sheet, Trading, Workspace } from "../api/types";
import { Select } from "../controls/Field";
import { Failure, Loading } from "../controls/Notice";
import { SheetView } from "../sheet/SheetView";
import { ExplainBox } from "./ExplainBox";
import { type Approach, MethodFields } from "./MethodFields";
import { useFindings, useMap, useSeeds, useSensitivity } from "./queries";
import { SeedFields, type SeedTerms } from "./SeedFields";
import { SensitivityTerms } from "./SensitivityTerms";
import { StockBox } from "./StockBox";

export type View = "Findings" | "Explain" | "Seeds" | "Sensitivity";

/** The views that a run has something to show in. */
export function viewsOf(record: RunRecord): View[] {
  if (record.blend) return [];
  if (record.folds === 0) return ["Explain", "Sensitivity"];
  return (record.spec.seeds?.length ?? 0) > 1 ? ["Findings", "Explain", "Seeds", "Sensitivity"] : ["Findings", "Explain", "Sensitivity"];
}

const subjects = [
  { value: "stock", label: "A stock on a date" },
  { value: "text", label: "A text that you paste" },
];
const mapSubject = { value: "map", label: "A map of the fold's texts" };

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
  const [seedTerms, setSeedTerms] = useState<SeedTerms>({});
  const [subject, setSubject] = useState("stock");
  const [approach, setApproach] = useState<Approach>({ method: "", params: {} });
  const [beside, setBeside] = useState("");
  const plugin = usePlugins().data?.find(({ name }) => name === record.plugin);
  const others = (workspace.factors ?? []).flatMap(({ run }) => (run && !run.blend && run.name !== record.name ? [run] : []));
  const revision = JSON.stringify([workspace.prices, workspace.locked]);
  const explaining = view === "Explain" ? subject : undefined;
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
        {explaining && <Select label="What to explain" choices={plugin?.embeds ? [...subjects, mapSubject] : subjects} value={subject} onChange={setSubject} />}
        {folds.length > 0 && (view === "Findings" || explaining === "text" || explaining === "map") && (
          <Select
            label="Fold"
            choices={folds.map(({ number, test_from }) => ({ value: String(number), label: `${number}, from ${test_from}` }))}
            value={String(fold)}
            onChange={(number) => setChosen(Number(number))}
          />
        )}
        {explaining === "text" && others.length > 0 && (
          <Select label="Beside" choices={[{ value: "", label: "No other run" }, ...others.map(({ name }) => ({ value: name }))]} value={beside} onChange={setBeside} />
        )}
        {(explaining === "text" || explaining === "stock") && <MethodFields plugin={plugin} value={approach} onChange={setApproach} />}
        <Activity mode={view === "Sensitivity" ? "visible" : "hidden"}>
          <SensitivityTerms workspace={workspace} onApply={setTrading} />
        </Activity>
        <Activity mode={view === "Seeds" ? "visible" : "hidden"}>
          <SeedFields workspace={workspace} record={record} onApply={setSeedTerms} />
        </Activity>
      </aside>
      <main>
        {view === "Findings" && <Findings record={record} fold={fold} />}
        {view === "Sensitivity" && <Sensitivity record={record} trading={trading} revision={revision} />}
        {view === "Seeds" && <Seeds record={record} terms={seedTerms} revision={revision} />}
        {explaining === "map" && <TextMap record={record} fold={fold} revision={revision} />}
        <Activity mode={explaining === "stock" ? "visible" : "hidden"}>
          <StockBox record={record} approach={approach} />
        </Activity>
        <Activity mode={explaining === "text" ? "visible" : "hidden"}>
          <ExplainBox record={record} beside={others.find(({ name }) => name === beside)} terms={{ fold, ...approach }} />
        </Activity>
      </main>
    </div>
  );
}

function Findings({ record, fold }: { record: RunRecord; fold: number }) {
  return <Answer sheet={useFindings(record, fold)} waiting="Reading the findings…" />;
}

function TextMap({ record, fold, revision }: { record: RunRecord; fold: number; revision: string }) {
  return <Answer sheet={useMap(record, fold, revision)} waiting="Reading the texts…" />;
}

function Sensitivity({ record, trading, revision }: { record: RunRecord; trading: Trading; revision: string }) {
  return <Answer sheet={useSensitivity(record, trading, revision)} waiting="Testing each setting…" />;
}

function Seeds({ record, terms, revision }: { record: RunRecord; terms: SeedTerms; revision: string }) {
  return <Answer sheet={useSeeds(record, terms, revision)} waiting="Testing each seed…" />;
}

function Answer({ sheet, waiting }: { sheet: UseQueryResult<Sheet>; waiting: string }) {
  if (sheet.error) return <Failure message={sheet.error.message} />;
  if (!sheet.data) return <Loading>{waiting}</Loading>;
  return <SheetView sheet={sheet.data} outdated={sheet.isFetching} />;
}
