import { useEvents } from "../api/queries";
import { Input, Select } from "../controls/Field";
import { revisionOf, useFactor } from "./choice";
import { SheetPane } from "./SheetPane";
import { BenchmarkField, PeriodSection, type TermProps, UniverseField } from "./TermFields";
import { eventOptions } from "./terms";

export function EventsScreen(props: TermProps) {
  const { workspace, terms } = props;
  const factor = useFactor(workspace);
  const usual = workspace.defaults.events;
  const sheet = useEvents({ ...eventOptions(terms.settled), factor: factor.value }, revisionOf(workspace));
  return (
    <div className="screen">
      <aside className="stack" aria-label="Event study settings">
        <Select {...factor} />
        <UniverseField {...props} />
        <BenchmarkField {...props} />
        <div className="field-pairs">
          <Input label="Days before" {...terms.count("before", usual.before)} />
          <Input label="Days after" {...terms.count("after", usual.after, 2)} />
          <Input label="Tail" title="The share of scores that are high events, and the share that are low" {...terms.share("tail", usual.tail)} />
          <Input label="Lags" title="Trading days of past scores in the regressions" {...terms.count("lags", usual.lags, 2)} />
        </div>
        <PeriodSection {...props} />
      </aside>
      <main>
        <SheetPane sheet={sheet} waiting="Studying the events…" />
      </main>
    </div>
  );
}
