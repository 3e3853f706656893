import type { Workspace } from "../api/types";
import { type Choice, Input, Select } from "../controls/Field";
import type { Binder } from "./options";

const pluginsChoice = "Plugin's choice";

function choices(labels: Record<string, string>): Choice[] {
  return Object.entries({ "": pluginsChoice, ...labels }).map(([value, label]) => ({ value, label }));
}

export function AdvancedFields({ workspace, bind }: { workspace: Workspace; bind: Binder }) {
  const corpora = (workspace.corpora ?? []).map(({ name }) => ({ value: name }));
  const indices = (workspace.indices ?? []).map((value) => ({ value }));
  return (
    <details className="divided">
      <summary>Advanced</summary>
      <div className="field-pairs">
        <Select label="Train on" choices={[{ value: "", label: "The same corpus" }, ...corpora]} {...bind.text("train_texts")} />
        <Input label="Folds count from" placeholder="YYYY-MM-DD" {...bind.text("start")} />
        <Select
          label="Target"
          choices={choices({ label: "Labels", return: "Forward return", publication: "Return around publication", revision: "Forecast revision" })}
          {...bind.text("target")}
        />
        <Input label="Target horizon" help="Trading days of a forward return" placeholder={pluginsChoice} {...bind.count("horizon")} />
        <Input label="Closes before" help="Around publication: 1 is the last" placeholder={pluginsChoice} {...bind.count("closes_before")} />
        <Input label="Closes after" help="Around publication: 1 is the first" placeholder={pluginsChoice} {...bind.count("closes_after")} />
        <Select label="Adjustment" choices={choices({ beta: "Beta-adjusted", raw: "Raw" })} {...bind.text("adjust")} />
        <Select label="Beta against" choices={[{ value: "", label: "All stocks" }, ...indices]} {...bind.text("index")} />
        <Select
          label="Trade at"
          choices={choices({ "next-close": "Next close", "next-open": "Next open", "same-close": "Same close" })}
          {...bind.text("trade")}
        />
        <Input
          label="Text cut-off"
          help="Minutes before the same close"
          placeholder={String(workspace.defaults.lead_minutes)}
          {...bind.count("lead_minutes")}
        />
        <Select label="Aggregation" choices={choices({ "decayed-sum": "Decayed sum", mean: "Mean", "latest-per-broker": "Latest per broker", none: "None" })} {...bind.text("aggregate")} />
        <Input label="Window" help="Calendar days to aggregate" placeholder={pluginsChoice} {...bind.count("window")} />
        <Input label="Most training samples" placeholder="All" {...bind.count("max_train")} />
        <Input label="Share of the texts" placeholder="1" step="any" max={1} {...bind.count("text_share", 0.001)} />
        <Input label="Seed" placeholder="Fixed" {...bind.count("seed", 0)} />
      </div>
    </details>
  );
}
