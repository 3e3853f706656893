import { type SubmitEvent, useState } from "react";

import type { RunRecord, SeedsRequest, Workspace } from "../api/types";
import { Checkbox, Input, Select } from "../controls/Field";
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
      <Select label="Universe" choices={[{ value: "", label: "All stocks" }, ...(workspace.universes ?? []).map((value) => ({ value }))]} value={universe} onChange={setUniverse} />
      <Input label="Rank IC's horizon" type="number" min={1} placeholder={String(record.spec.horizon ?? workspace.defaults.horizon)} value={horizon} onChange={setHorizon} />
      <Input label="Stocks held" type="number" min={1} placeholder={String(workspace.defaults.trading.topk?.top)} value={top} onChange={setTop} />
      <Input label="Cost a side" help="All in; 0.0008 is 8 bp" type="number" min={0} step="any" placeholder="The market's" value={cost} onChange={setCost} />
      <Checkbox label="Raw values" help="No clipping or neutralising" value={raw} onChange={setRaw} />
      <button>Apply</button>
    </form>
  );
}
