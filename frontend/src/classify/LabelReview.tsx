import { useState } from "react";

import type { Classifier, Verdict } from "../api/types";
import { Select } from "../controls/Field";
import { Failure, Loading, Warning } from "../controls/Notice";
import { useClassify, useCorrect, useReview } from "./queries";

const pageSize = 25;

const parts = [
  { value: "", label: "All but the test texts" },
  { value: "train", label: "Training" },
  { value: "validation", label: "Validation" },
  { value: "unlabelled", label: "Unlabelled" },
  { value: "test", label: "Test" },
];

const orders = [
  { value: "uncertain", label: "Least certain first" },
  { value: "mistakes", label: "Most confident mistakes first" },
];

export function LabelReview({ classifier, training }: { classifier: Classifier; training: boolean }) {
  const [page, setPage] = useState({ part: "", order: "uncertain", offset: 0 });
  const review = useReview({ ...page, classifier: classifier.name, limit: pageSize }, classifier);
  const retrain = useClassify();
  const correct = useCorrect();
  const { total = 0, texts, note } = review.data ?? {};
  const end = Math.min(page.offset + pageSize, total);
  return (
    <section className="stack review" aria-label="Review of labels">
      <div className="row controls">
        <Select label="Texts" choices={parts} value={page.part} onChange={(part) => setPage({ ...page, part, offset: 0 })} />
        <Select label="Order" choices={orders} value={page.order} onChange={(order) => setPage({ ...page, order, offset: 0 })} />
        <button disabled={page.offset === 0} onClick={() => setPage({ ...page, offset: page.offset - pageSize })}>
          Previous
        </button>
        <button disabled={end >= total} onClick={() => setPage({ ...page, offset: end })}>
          Next
        </button>
        <span className="grow muted">{total > 0 && `${page.offset + 1} to ${end} of ${total.toLocaleString("en")}`}</span>
        <button className="primary" disabled={training || retrain.isPending || correct.isPending} onClick={() => retrain.mutate(classifier.spec)}>
          Retrain
        </button>
      </div>
      <Failure message={(review.error ?? correct.error ?? retrain.error)?.message} />
      {review.isPending && <Loading>Reading the texts…</Loading>}
      {note && (page.part === "test" ? <Warning>{note}</Warning> : <p className="muted">{note}</p>)}
      {review.data && total === 0 && <p>There are no such texts.</p>}
      {texts?.map((verdict) => (
        <VerdictCard
          key={verdict.document}
          verdict={verdict}
          classes={classifier.classes ?? []}
          onLabel={(label) => correct.mutate({ classifier: classifier.name, document: verdict.document, label })}
        />
      ))}
    </section>
  );
}

/** Pressing the chosen label again withdraws it. */
function VerdictCard({ verdict, classes, onLabel }: { verdict: Verdict; classes: string[]; onLabel: (label: string) => void }) {
  const { text, part, source, label, corrected, predicted, confidence } = verdict;
  const answer = confidence === null ? "no opinion" : `predicted ${predicted} (${confidence.toFixed(2)})`;
  return (
    <article className="card row verdict">
      <div className="grow">
        <p>{text}</p>
        <small>{[part, source, label ? `imported as ${label}` : "no imported label", answer].filter(Boolean).join(" · ")}</small>
      </div>
      {corrected && <span className="badge">{corrected === label ? "confirmed" : "corrected"}</span>}
      <div className="row" role="group" aria-label="Your label">
        {classes.map((name) => (
          <button key={name} aria-pressed={name === corrected} onClick={() => onLabel(name === corrected ? "" : name)}>
            {name}
          </button>
        ))}
      </div>
    </article>
  );
}
