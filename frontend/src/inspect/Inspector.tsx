import "./inspect.css";

import { Activity, useState } from "react";

import { usePlugins } from "../api/queries";
import type { RunRecord, Trading, Workspace } from "../api/types";
import { Select } from "../controls/Field";
import { SheetPane } from "../factors/SheetPane";
import { t } from "../language";
import { ExplainBox } from "./ExplainBox";
import { type Approach, MethodFields } from "./MethodFields";
import { useFindings, useMap, useSeeds, useSensitivity } from "./queries";
import { SeedFields, type SeedTerms } from "./SeedFields";
import { SensitivityTerms } from "./SensitivityTerms";
import { StockBox } from "./StockBox";

export type View = "Findings" | "Explain" | "Seeds" | "Sensitivity";

export const viewNames: Record<View, string> = {
  Findings: t("Findings", "模型发现"),
  Explain: t("Explain", "解释"),
  Seeds: t("Seeds", "随机种子"),
  Sensitivity: t("Sensitivity", "敏感性"),
};

/** The views that a run has something to show in. */
export function viewsOf(record: RunRecord): View[] {
  if (record.blend) return [];
  if (record.folds === 0) return ["Explain", "Sensitivity"];
  return (record.spec.seeds?.length ?? 0) > 1 ? ["Findings", "Explain", "Seeds", "Sensitivity"] : ["Findings", "Explain", "Sensitivity"];
}

const subjects = [
  { value: "stock", label: t("A stock on a date", "某只股票的某一天") },
  { value: "text", label: t("A text that you paste", "粘贴的文本") },
];
const mapSubject = { value: "map", label: t("A map of the fold's texts", "本折文本的分布图") };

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
  const { revision } = workspace;
  const explaining = view === "Explain" ? subject : undefined;
  const fold = chosen ?? folds.at(-1)?.number ?? 0;
  return (
    <div className="screen inspector">
      <aside className="stack">
        <button onClick={onClose}>{t("Back to the runs", "返回运行列表")}</button>
        <h1>{record.name}</h1>
        <nav className="stack" aria-label={t("Views of the run", "运行的各个视图")}>
          {viewsOf(record).map((name) => (
            <button key={name} aria-current={name === view || undefined} onClick={() => onView(name)}>
              {viewNames[name]}
            </button>
          ))}
        </nav>
        {explaining && <Select label={t("What to explain", "解释对象")} choices={plugin?.embeds ? [...subjects, mapSubject] : subjects} value={subject} onChange={setSubject} />}
        {folds.length > 0 && (view === "Findings" || explaining === "text" || explaining === "map") && (
          <Select
            label={t("Fold", "折")}
            choices={folds.map(({ number, test_from }) => ({ value: String(number), label: t(`${number}, from ${test_from}`, `第 ${number} 折，${test_from} 起`) }))}
            value={String(fold)}
            onChange={(number) => setChosen(Number(number))}
          />
        )}
        {explaining === "text" && others.length > 0 && (
          <Select label={t("Beside", "对照")} choices={[{ value: "", label: t("No other run", "不对照") }, ...others.map(({ name }) => ({ value: name }))]} value={beside} onChange={setBeside} />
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
          <StockBox record={record} approach={approach} revision={revision} />
        </Activity>
        <Activity mode={explaining === "text" ? "visible" : "hidden"}>
          <ExplainBox record={record} beside={others.find(({ name }) => name === beside)} terms={{ fold, ...approach }} />
        </Activity>
      </main>
    </div>
  );
}

function Findings({ record, fold }: { record: RunRecord; fold: number }) {
  return <SheetPane sheet={useFindings(record, fold)} waiting={t("Reading the findings…", "正在读取模型发现…")} />;
}

function TextMap({ record, fold, revision }: { record: RunRecord; fold: number; revision: string }) {
  return <SheetPane sheet={useMap(record, fold, revision)} waiting={t("Reading the texts…", "正在读取文本…")} />;
}

function Sensitivity({ record, trading, revision }: { record: RunRecord; trading: Trading; revision: string }) {
  return <SheetPane sheet={useSensitivity(record, trading, revision)} waiting={t("Testing each setting…", "正在检验各参数组合…")} />;
}

function Seeds({ record, terms, revision }: { record: RunRecord; terms: SeedTerms; revision: string }) {
  return <SheetPane sheet={useSeeds(record, terms, revision)} waiting={t("Testing each seed…", "正在检验各随机种子…")} />;
}
