import "./classify.css";

import { useState } from "react";

import { isUnfinished, usePlugins } from "../api/queries";
import type { Classifier, Job, Workspace } from "../api/types";
import { Checkbox } from "../controls/Field";
import { Empty, Failure, Loading } from "../controls/Notice";
import { SheetPane } from "../factors/SheetPane";
import { JobCard } from "../runs/JobCard";
import { ClassifierExplained } from "./ClassifierExplained";
import { ClassifyForm } from "./ClassifyForm";
import { LabelReview } from "./LabelReview";
import { useClassifiers, useClassifierSheet } from "./queries";

const views = ["Results", "Review labels", "Explain"] as const;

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
      <Empty title="This workspace has no labelled texts yet">
        <p>A classifier needs texts with a label of two to five classes, and no prices. Import them in a terminal, then press Refresh:</p>
        <pre>tidings import texts labelled.csv</pre>
      </Empty>
    );
  }
  return (
    <div className="screen classify">
      <aside className="stack">
        {stored.length > 0 && (
          <section className="stack stored" aria-label="Classifiers">
            <h1>Classifiers</h1>
            {stored.map(({ name }) => (
              <Checkbox key={name} label={name} value={names.includes(name)} onChange={(on) => setTicked(on ? [...names, name] : names.filter((other) => other !== name))} />
            ))}
          </section>
        )}
        {plugins.isPending && <Loading>Looking for plugins…</Loading>}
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
  const [view, setView] = useState<(typeof views)[number]>("Results");
  const [first] = classifiers;
  if (!first) {
    return (
      <Empty title="No classifier is chosen">
        <p>Train one, or tick one to see its results and review its labels, or several to see them side by side.</p>
      </Empty>
    );
  }
  if (classifiers.length > 1) return <Results classifiers={classifiers} />;
  return (
    <>
      <nav className="row" aria-label="Views of the classifier">
        {views.map((name) => (
          <button key={name} aria-current={name === view || undefined} onClick={() => setView(name)}>
            {name}
          </button>
        ))}
      </nav>
      {view === "Results" && <Results classifiers={classifiers} />}
      {view === "Review labels" && <LabelReview key={first.name + first.started} classifier={first} training={training.includes(first.name)} />}
      {view === "Explain" && <ClassifierExplained key={first.name} classifier={first} />}
    </>
  );
}

function Results({ classifiers }: { classifiers: Classifier[] }) {
  return <SheetPane sheet={useClassifierSheet(classifiers)} waiting="Reading the results…" />;
}
