import { type SubmitEvent, useEffect, useState } from "react";

import type { ExplainRequest } from "../api/types";
import { Failure, Loading } from "../controls/Notice";
import { t } from "../language";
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
        <textarea aria-label={t("Text to explain", "要解释的文本")} placeholder={t("Paste a headline or an article", "粘贴标题或文章")} rows={3} value={typed} onChange={(event) => setTyped(event.target.value)} />
        <div className="row">
          <button className="primary" disabled={typed.trim() === ""}>
            {t("Score this text", "给这段文本打分")}
          </button>
          <small>{t("Then edit it, and see how far the score moves from this one.", "然后修改它，看得分变化多少。")}</small>
        </div>
      </form>
      {sheet.isLoading && <Loading>{t("Asking the model…", "正在询问模型…")}</Loading>}
      <Failure message={sheet.error?.message} />
      {sheet.data && <SheetView sheet={sheet.data} outdated={sheet.isFetching} />}
    </div>
  );
}
