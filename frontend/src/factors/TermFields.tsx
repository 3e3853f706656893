import type { ReactNode } from "react";

import type { Workspace } from "../api/types";
import { Checkbox, type Choice, Input, Select } from "../controls/Field";
import { factorNames } from "./choice";
import { LockControl } from "./LockControl";
import type { Terms } from "./terms";

export interface TermProps {
  workspace: Workspace;
  terms: Terms;
}

export function labelled(labels: Record<string, string>): Choice[] {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}

export function orNamed(usual: string, names: string[] | null): Choice[] {
  return [{ value: "", label: usual }, ...(names ?? []).map((value) => ({ value }))];
}

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <details className="divided">
      <summary>{title}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}

export function UniverseField({ workspace, terms }: TermProps) {
  return <Select label="Universe" choices={orNamed("All stocks", workspace.universes)} {...terms.text("universe")} />;
}

export function BenchmarkField({ workspace, terms }: TermProps) {
  return <Select label="Benchmark" choices={orNamed("Equal-weight universe", workspace.indices)} {...terms.text("benchmark")} />;
}

export function ScheduleFields({ workspace, terms, horizon }: TermProps & { horizon: boolean }) {
  const usual = terms.fields.rebalance === "" ? String(workspace.defaults.horizon) : "A period";
  return (
    <div className="field-pairs">
      <Select label="Rebalance" choices={labelled({ "": "Daily", weekly: "Weekly", monthly: "Monthly" })} {...terms.text("rebalance")} />
      {horizon && <Input label="Horizon" title="Trading days of the forward return" {...terms.count("horizon")} placeholder={usual} />}
    </div>
  );
}

/** The long-short trades on the sign of a score, so by default it leaves values raw. */
export function TreatmentFields({ workspace, terms, rawByDefault = false }: TermProps & { rawByDefault?: boolean }) {
  const treatments = labelled({ both: "Industry and size", industry: "Industry", size: "Size", none: "Nothing; clip and standardise", raw: "Raw values" });
  const treatment = terms.text("treatment");
  const others = [{ value: "", label: "Nothing" }, { value: "controls", label: "All control factors" }, ...factorNames(workspace).map((value) => ({ value }))];
  return (
    <>
      <Select label="Neutralise on" choices={treatments} {...treatment} value={treatment.value || (rawByDefault ? "raw" : "both")} />
      <Select label="Orthogonalise against" choices={others} {...terms.text("against")} />
    </>
  );
}

export function PeriodSection({ workspace, terms, children }: TermProps & { children?: ReactNode }) {
  return (
    <Section title="Period and stocks">
      <Input label="From" placeholder="YYYY-MM-DD" {...terms.text("from")} />
      <Input label="To" placeholder="YYYY-MM-DD" {...terms.text("to")} />
      <div className="field-pairs">
        <Input label="New for days" title="Calendar days for which a newly listed stock is left out" {...terms.count("newDays", workspace.defaults.new_days, 0)} />
        {children}
      </div>
      <LockControl locked={workspace.locked} />
    </Section>
  );
}

export function FewestStocksField({ workspace, terms }: TermProps) {
  return <Input label="Fewest stocks" title="The fewest stocks that give a date a result" {...terms.count("minStocks", workspace.defaults.min_stocks, 2)} />;
}

export function TradingSection({ workspace, terms, children }: TermProps & { children?: ReactNode }) {
  const usual = workspace.defaults.trading.layers;
  const disabled = terms.fields.cost !== "";
  return (
    <Section title="Costs and trading">
      <div className="field-pairs">
        <Input label="Commission" disabled={disabled} {...terms.share("commission", usual?.commission)} />
        <Input label="Slippage" disabled={disabled} {...terms.share("slippage", usual?.slippage)} />
        <Input label="Stamp duty" disabled={disabled} {...terms.share("stampDuty", "By date")} />
        <Input label="Or all-in" {...terms.share("cost")} />
      </div>
      <small>Shares of each trade: 0.001 is 0.1%.</small>
      <Select label="Weights" choices={labelled({ "": "Equal", value: "By market value" })} {...terms.text("weights")} />
      <Checkbox label="Price limits" {...terms.flag("limits")} />
      {children}
    </Section>
  );
}
