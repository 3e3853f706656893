import { type SubmitEvent, useState } from "react";

import type { RunRecord, SeedsRequest, Workspace } from "../api/types";
import { Checkbox, Input, Select } from "../controls/Field";
import { t } from "../language";
import { numberOf } from "./SensitivityTerms";

export type SeedTerms = Omit<SeedsRequest, "runs">;

/** Every seed is traded again for new terms, so they apply only when asked. */
export function SeedFields({ workspace, record, onApply }: { workspace: Workspace; record: RunRecord; onApply: (terms: SeedTerms) => void }) {
  const [universe, setUniverse] = useState("");
  const [horizon, setHorizon] = useState("");
  const [top, setTop] = useState("");
  const [cost, setCost] = useState("");
  const [raw, setRaw] = useState(false);
  const apply = (event: SubmitEvent) => {
    event.preventDefault();
    onApply({ universe, raw, horizon: numberOf(horizon), trading: { top: numberOf(top), cost: numberOf(cost) } });
  };
  return (
    <form className="stack divided" onSubmit={apply}>
      <Select label={t("Universe", "股票池")} choices={[{ value: "", label: t("All stocks", "全部股票") }, ...(workspace.universes ?? []).map((value) => ({ value }))]} value={universe} onChange={setUniverse} />
      <Input label={t("Rank IC's horizon", "Rank IC 的持有期")} type="number" min={1} placeholder={String(record.spec.horizon ?? workspace.defaults.horizon)} value={horizon} onChange={setHorizon} />
      <Input label={t("Stocks held", "持股数")} type="number" min={1} placeholder={String(workspace.defaults.trading.topk?.top)} value={top} onChange={setTop} />
      <Input label={t("Cost a side", "单边成本")} help={t("All in; 0.0008 is 8 bp", "含全部费用；0.0008 即 8 bp")} type="number" min={0} step="any" placeholder={t("The market's", "按市场规则")} value={cost} onChange={setCost} />
      <Checkbox label={t("Raw values", "原始值")} help={t("No clipping or neutralising", "不去极值，不中性化")} value={raw} onChange={setRaw} />
      <button>{t("Apply", "应用")}</button>
    </form>
  );
}
