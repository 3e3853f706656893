import { type SubmitEvent, useState } from "react";

import type { Explanation, RunRecord } from "../api/types";
import { Failure, Loading, Warning } from "../controls/Notice";
import { TableView } from "../sheet/TableView";
import { useExplanation } from "./queries";

export function ExplainBox({ record, fold }: { record: RunRecord; fold: number }) {
  const [typed, setTyped] = useState("");
  const [asked, setAsked] = useState("");
  const explanation = useExplanation(record, fold, asked);
  const ask = (event: SubmitEvent) => {
    event.preventDefault();
    if (typed === asked) void explanation.refetch();
    setAsked(typed);
  };
  return (
    <div className="stack explain">
      <h1>Explain a score</h1>
      <form className="card stack" onSubmit={ask}>
        <textarea aria-label="Text to explain" placeholder="Paste a headline or an article" rows={4} value={typed} onChange={(event) => setTyped(event.target.value)} />
        <button className="primary" disabled={typed.trim() === ""}>
          Score this text
        </button>
      </form>
      {explanation.isLoading && <Loading>Asking the model…</Loading>}
      <Failure message={explanation.error?.message} />
      {explanation.data && <Account explanation={explanation.data} />}
    </div>
  );
}

/** The strongest shade, which leaves the text readable. */
const deepestPercent = 55;

function Account({ explanation: { warnings, pieces, table } }: { explanation: Explanation }) {
  return (
    <>
      {warnings?.map((warning) => <Warning key={warning}>{warning}</Warning>)}
      <section className="card stack" aria-label="Shaded text">
        <p className="shaded">
          {pieces?.map(({ text, weight, shade }, i) =>
            shade === 0 ? (
              text
            ) : (
              <mark
                key={i}
                title={weight.toPrecision(4)}
                style={{ background: `color-mix(in srgb, var(${shade > 0 ? "--raises" : "--lowers"}) ${Math.abs(shade) * deepestPercent}%, transparent)` }}
              >
                {text}
              </mark>
            ),
          )}
        </p>
        <small>Blue raises the score and orange lowers it; the deeper the shade, the more.</small>
      </section>
      <section className="card">
        <TableView table={table} />
      </section>
    </>
  );
}
