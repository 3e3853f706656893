import { type SubmitEvent, useState } from "react";

import type { Trading, Workspace } from "../api/types";
import { Input } from "../controls/Field";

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
      <Input label="Stocks a side" type="number" min={1} placeholder={String(workspace.defaults.trading["long-short"]?.top)} value={top} onChange={setTop} />
      <Input label="All-in cost" help="Of each trade; 0.0008 is 8 bp" type="number" min={0} step="any" placeholder="The market's" value={cost} onChange={setCost} />
      <button>Apply</button>
    </form>
  );
}
