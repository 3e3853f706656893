import { type SubmitEvent, useState } from "react";

import type { Explanation, RunRecord } from "../api/types";
import { Failure, Loading, Warning } from "../controls/Notice";
import { TableView } from "../sheet/TableView";
import { useExplanation } from "./queries";
import { Legend, ShadedText } from "./ShadedText";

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
      <h1>Explain a text</h1>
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

function Account({ explanation: { warnings, pieces, signed, table } }: { explanation: Explanation }) {
  return (
    <>
      {warnings?.map((warning) => <Warning key={warning}>{warning}</Warning>)}
      <section className="card stack" aria-label="Shaded text">
        <ShadedText pieces={pieces} />
        <Legend signed={signed} />
      </section>
      <section className="card">
        <TableView table={table} />
      </section>
    </>
  );
}
