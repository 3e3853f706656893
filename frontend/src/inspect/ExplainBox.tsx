import { type SubmitEvent, useEffect, useState } from "react";

import type { ExplainRequest } from "../api/types";
import { Failure, Loading } from "../controls/Notice";
import { SheetView } from "../sheet/SheetView";
import { type Model, useExplanation } from "./queries";

/** How long the typing must pause before an edit is scored. */
const pauseMilliseconds = 250;

interface Props {
  record: Model;
  beside: Model | undefined;
  terms: Pick<ExplainRequest, "fold" | "method" | "params">;
}

export function ExplainBox({ record, beside, terms }: Props) {
  const [typed, setTyped] = useState("");
  const [asked, setAsked] = useState({ text: "", was: "" });
  const sheet = useExplanation(record, beside, { ...terms, ...asked });
  // An edit waits for the last answer, since the window cannot cancel a request.
  const follows = asked.was !== "" && typed !== asked.text && typed.trim() !== "" && !sheet.isFetching;
  useEffect(() => {
    if (!follows) return;
    const timer = setTimeout(() => setAsked(({ was }) => ({ text: typed, was })), pauseMilliseconds);
    return () => clearTimeout(timer);
  }, [follows, typed]);
  const ask = (event: SubmitEvent) => {
    event.preventDefault();
    if (typed === asked.text && typed === asked.was) void sheet.refetch();
    setAsked({ text: typed, was: typed });
  };
  return (
    <div className="stack explain-text">
      <form className="card stack" onSubmit={ask}>
        <textarea aria-label="Text to explain" placeholder="Paste a headline or an article" rows={3} value={typed} onChange={(event) => setTyped(event.target.value)} />
        <div className="row">
          <button className="primary" disabled={typed.trim() === ""}>
            Score this text
          </button>
          <small>Then edit it, and see how far the score moves from this one.</small>
        </div>
      </form>
      {sheet.isLoading && <Loading>Asking the model…</Loading>}
      <Failure message={sheet.error?.message} />
      {sheet.data && <SheetView sheet={sheet.data} outdated={sheet.isFetching} />}
    </div>
  );
}
