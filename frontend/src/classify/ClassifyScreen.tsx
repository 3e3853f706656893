import "./classify.css";

import { useState } from "react";

import { isUnfinished, usePlugins } from "../api/queries";
import type { Classifier, Job, Workspace } from "../api/types";
import { Checkbox } from "../controls/Field";
import { Empty, Failure, Loading } from "../controls/Notice";
import { SheetPane } from "../factors/SheetPane";
import { t } from "../language";
import { JobCard } from "../runs/JobCard";
import { ClassifierExplained } from "./ClassifierExplained";
import { ClassifyForm } from "./ClassifyForm";
import { LabelReview } from "./LabelReview";
import { useClassifiers, useClassifierSheet } from "./queries";

const views = [
  { value: "results", label: t("Results", "结果") },
  { value: "review", label: t("Review labels", "复核标签") },
  { value: "explain", label: t("Explain", "解释") },
] as const;

export function ClassifyScreen({ workspace, jobs }: { workspace: Workspace; jobs: Job[] }) {
  const plugins = usePlugins();
  const classifiers = useClassifiers();
  const [ticked, setTicked] = useState<string[]>();
  const stored = classifiers.data ?? [];
  const names = ticked ?? stored.slice(0, 1).map(({ name }) => name);
  const own = jobs.filter(({ classifier }) => classifier);
  const unfinished = own.filter(isUnfinished).map(({ spec }) => spec.name);
  if (!workspace.corpora?.some(({ labelled }) => labelled)) {
    return (
      <Empty title={t("This workspace has no labelled texts yet", "本工作区还没有带标签的文本")}>
        <p>{t("A classifier needs texts with a label of two to five classes, and no prices. Import them under Data.", "分类器需要带标签（二至五个类别）的文本，不需要行情。请在“数据”页导入。")}</p>
      </Empty>
    );
  }
  return (
    <div className="screen classify">
      <aside className="stack">
        {stored.length > 0 && (
          <section className="stack stored" aria-label={t("Classifiers", "分类器")}>
            <h1>{t("Classifiers", "分类器")}</h1>
            {stored.map(({ name }) => (
              <Checkbox key={name} label={name} value={names.includes(name)} onChange={(on) => setTicked(on ? [...names, name] : names.filter((other) => other !== name))} />
            ))}
          </section>
        )}
        {plugins.isPending && <Loading>{t("Looking for plugins…", "正在查找插件…")}</Loading>}
        <Failure message={(plugins.error ?? classifiers.error)?.message} />
        {plugins.data && (
          <ClassifyForm workspace={workspace} plugins={plugins.data} taken={[...stored.map(({ name }) => name), ...unfinished]} onStarted={() => setTicked(undefined)} />
        )}
      </aside>
      <main className="stack">
        {own.filter((job) => isUnfinished(job) || (job === own.at(-1) && job.state === "failed")).map((job) => <JobCard key={job.id} job={job} />)}
        <Chosen classifiers={stored.filter(({ name }) => names.includes(name))} training={unfinished} />
      </main>
    </div>
  );
}

function Chosen({ classifiers, training }: { classifiers: Classifier[]; training: (string | undefined)[] }) {
  const [view, setView] = useState<(typeof views)[number]["value"]>("results");
  const [first] = classifiers;
  if (!first) {
    return (
      <Empty title={t("No classifier is chosen", "尚未选择分类器")}>
        <p>{t("Train one, or tick one to see its results and review its labels, or several to see them side by side.", "请先训练一个；勾选一个可查看结果并复核标签，勾选多个可并排对比。")}</p>
      </Empty>
    );
  }
  if (classifiers.length > 1) return <Results classifiers={classifiers} />;
  return (
    <>
      <nav className="row" aria-label={t("Views of the classifier", "分类器的视图")}>
        {views.map(({ value, label }) => (
          <button key={value} aria-current={value === view || undefined} onClick={() => setView(value)}>
            {label}
          </button>
        ))}
      </nav>
      {view === "results" && <Results classifiers={classifiers} />}
      {view === "review" && <LabelReview key={first.name + first.started} classifier={first} training={training.includes(first.name)} />}
      {view === "explain" && <ClassifierExplained key={first.name} classifier={first} />}
    </>
  );
}

function Results({ classifiers }: { classifiers: Classifier[] }) {
  return <SheetPane sheet={useClassifierSheet(classifiers)} waiting={t("Reading the results…", "正在读取结果…")} />;
}
