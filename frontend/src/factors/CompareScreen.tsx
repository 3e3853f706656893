import { useComparison } from "../api/queries";
import type { CompareRequest, Factor } from "../api/types";
import { Checkbox, Input } from "../controls/Field";
import { Empty } from "../controls/Notice";
import { BlendForm } from "./BlendForm";
import { factorNames, revisionOf, useTicks } from "./choice";
import { SheetPane } from "./SheetPane";
import { FewestStocksField, PeriodSection, ScheduleFields, type TermProps, TradingSection, TreatmentFields, UniverseField } from "./TermFields";
import { testOptions } from "./terms";

export function CompareScreen(props: TermProps) {
  const { workspace, terms } = props;
  const { chosen, tick } = useTicks(workspace);
  const factors = workspace.factors ?? [];
  const box = (name: string) => ({ label: name, value: chosen.includes(name), onChange: (on: boolean) => tick([name], on) });
  return (
    <div className="screen">
      <aside className="stack" aria-label="Comparison settings">
        <UniverseField {...props} />
        <ScheduleFields {...props} horizon />
        <TreatmentFields {...props} />
        <div className="row divided">
          <h2 className="grow">Factors</h2>
          <button className="quiet" onClick={() => tick(factors.map(({ name }) => name), true)}>
            All
          </button>
          <button className="quiet" onClick={() => tick(factorNames(workspace), false)}>
            None
          </button>
        </div>
        {factors.map((factor) => <Checkbox key={factor.name} help={origin(factor)} {...box(factor.name)} />)}
        <details className="divided">
          <summary>Control factors</summary>
          <div className="stack">{workspace.controls?.map(({ name, definition }) => <Checkbox key={name} help={definition} {...box(name)} />)}</div>
        </details>
        <BlendForm members={chosen} taken={factors.map(({ name }) => name)} />
        <PeriodSection {...props}>
          <FewestStocksField {...props} />
          <Input label="Layers" {...terms.count("layers", workspace.defaults.trading.layers?.layers, 2)} />
        </PeriodSection>
        <TradingSection {...props} />
      </aside>
      <main>
        {chosen.length > 0 ? (
          <Comparison request={{ ...testOptions(terms.settled), factors: chosen, full: true }} revision={revisionOf(workspace)} />
        ) : (
          <Empty title="No factor is chosen">
            <p>Tick one factor to test it, or several to see them side by side.</p>
          </Empty>
        )}
      </main>
    </div>
  );
}

function origin({ run }: Factor): string {
  if (!run) return "imported";
  return run.blend ? `blend of ${run.blend.factors?.join(", ")}` : `${run.plugin} · ${run.spec.texts}`;
}

function Comparison({ request, revision }: { request: CompareRequest; revision: string }) {
  return <SheetPane sheet={useComparison(request, revision)} waiting="Testing the factors…" />;
}
