import { type SubmitEvent, useState } from "react";

import type { RunRecord, StockExplanation } from "../api/types";
import { Input } from "../controls/Field";
import { Failure, Loading, Warning } from "../controls/Notice";
import { t } from "../language";
import { DayCard } from "./DayCard";
import type { Approach } from "./MethodFields";
import { useStockExplanation } from "./queries";
import { Legend } from "../sheet/ShadedText";

export function StockBox({ record, approach, revision }: { record: RunRecord; approach: Approach; revision: string }) {
  const [ticker, setTicker] = useState("");
  const [date, setDate] = useState("");
  const [asked, setAsked] = useState({ ticker, date });
  const explanation = useStockExplanation(record, { ...asked, ...approach }, revision);
  const ask = (event: SubmitEvent) => {
    event.preventDefault();
    if (ticker === asked.ticker && date === asked.date) void explanation.refetch();
    setAsked({ ticker, date });
  };
  return (
    <div className="stack explain">
      <h1>{t("Explain a stock's score", "解释一只股票的得分")}</h1>
      <form className="card ask" onSubmit={ask}>
        <Input label={t("Stock", "股票")} placeholder={t("Its ticker", "股票代码")} value={ticker} onChange={setTicker} />
        <Input label={t("Date", "日期")} type="date" value={date} onChange={setDate} />
        <button className="primary" disabled={ticker.trim() === ""}>
          {t("Show its texts", "显示其文本")}
        </button>
        <small>
          {t(`The run covers ${record.first} to ${record.last}. No date means the stock's latest.`, `该运行覆盖 ${record.first} 至 ${record.last}。不填日期则取该股票最近的一天。`)}
        </small>
      </form>
      {explanation.isLoading && <Loading>{t("Asking the model…", "正在询问模型…")}</Loading>}
      <Failure message={explanation.error?.message} />
      {explanation.data && <Account explanation={explanation.data} />}
    </div>
  );
}

function Account({ explanation: { sheet, samples, method, signed } }: { explanation: StockExplanation }) {
  return (
    <>
      <header>
        <h1>{sheet.title}</h1>
        <p className="muted">{sheet.subtitle}</p>
      </header>
      {sheet.warnings?.map((warning, i) => <Warning key={i}>{warning}</Warning>)}
      {method && <Legend signed={signed} />}
      {samples?.map(({ days }, i) => (
        <section key={i} className="stack">
          <div className="row">
            <h2>{sheet.summary?.[i]?.title}</h2>
            <small>{sheet.summary?.[i]?.note}</small>
          </div>
          {days?.map((day) => <DayCard key={day.date} day={day} />)}
        </section>
      ))}
      <ul className="muted">{sheet.conventions?.map((convention) => <li key={convention}>{convention}</li>)}</ul>
    </>
  );
}
