import { type SubmitEvent, useState } from "react";

import type { Trading, Workspace } from "../api/types";
import { Input } from "../controls/Field";
import { t } from "../language";

export const numberOf = (text: string) => (text === "" ? undefined : Number(text));

/** Every setting is traded again for new terms, so they apply only when asked. */
export function SensitivityTerms({ workspace, onApply }: { workspace: Workspace; onApply: (trading: Trading) => void }) {
  const [top, setTop] = useState("");
  const [cost, setCost] = useState("");
  const apply = (event: SubmitEvent) => {
    event.preventDefault();
    onApply({ top: numberOf(top), cost: numberOf(cost) });
  };
  return (
    <form className="stack divided" onSubmit={apply}>
      <Input label={t("Stocks a side", "多空各持股数")} type="number" min={1} placeholder={String(workspace.defaults.trading["long-short"]?.top)} value={top} onChange={setTop} />
      <Input label={t("All-in cost", "综合成本")} help={t("Of each trade; 0.0008 is 8 bp", "每笔交易；0.0008 即 8 bp")} type="number" min={0} step="any" placeholder={t("The market's", "按市场规则")} value={cost} onChange={setCost} />
      <button>{t("Apply", "应用")}</button>
    </form>
  );
}
