import { useState } from "react";

import { useBacktest } from "../api/queries";
import { Checkbox, Input, Select } from "../controls/Field";
import { factorNames, revisionOf, useFactor } from "./choice";
import { SheetPane } from "./SheetPane";
import {
  BenchmarkField,
  FewestStocksField,
  labelled,
  PeriodSection,
  ScheduleFields,
  type TermProps,
  TradingSection,
  TreatmentFields,
  UniverseField,
} from "./TermFields";
import { backtestOptions } from "./terms";

const strategies = labelled({ topk: "TopK-Dropout", "long-short": "Long-short", layers: "Layers" });

export function BacktestScreen(props: TermProps) {
  const { workspace, terms } = props;
  const { strategy } = terms.fields;
  const factor = useFactor(workspace);
  const usual = workspace.defaults.trading[strategy];
  const request = { ...backtestOptions(terms.settled), factor: factor.value };
  const [ticked, setTicked] = useState<string[]>([]);
  const rivals = factorNames(workspace).filter((name) => name !== factor.value);
  const beside = rivals.filter((name) => ticked.includes(name));
  const sheet = useBacktest(request, beside, revisionOf(workspace));
  return (
    <div className="screen">
      <aside className="stack" aria-label="Backtest settings">
        <Select {...factor} />
        <details>
          <summary>Beside other factors{beside.length > 0 && ` (${beside.length})`}</summary>
          <div className="stack">
            {rivals.map((name) => (
              <Checkbox key={name} label={name} value={beside.includes(name)} onChange={(on) => setTicked(on ? [...ticked, name] : ticked.filter((other) => other !== name))} />
            ))}
          </div>
        </details>
        <Select label="Strategy" choices={strategies} {...terms.text("strategy")} />
        <div className="field-pairs">
          {strategy === "layers" && <Input label="Layers" {...terms.count("layers", usual?.layers, 2)} />}
          {strategy !== "layers" && <Input label={strategy === "topk" ? "Stocks held" : "Stocks a leg"} {...terms.count("top", usual?.top)} />}
          {strategy === "topk" && <Input label="Replaced" title="The most stocks replaced at a rebalancing" {...terms.count("drop", usual?.drop)} />}
        </div>
        <UniverseField {...props} />
        <BenchmarkField {...props} />
        <ScheduleFields {...props} horizon={strategy === "layers"} />
        <TreatmentFields {...props} rawByDefault={strategy === "long-short"} />
        <PeriodSection {...props}>{strategy === "layers" && <FewestStocksField {...props} />}</PeriodSection>
        <TradingSection {...props}>
          <Checkbox label="Board lots" {...terms.flag("lots")} />
          <div className="field-pairs">
            <Input label="Delay" title="Extra trading days before each trade" {...terms.count("delay", 0, 0)} />
            <Input label="Volume share" title="The largest share of a stock's daily amount to trade" {...terms.share("volumeShare", "No cap")} />
          </div>
          <Input label="Capital" {...terms.count("capital", usual?.capital)} />
        </TradingSection>
      </aside>
      <main>
        <SheetPane sheet={sheet} waiting="Trading the factor…" backtest={beside.length === 0 ? request : undefined} />
      </main>
    </div>
  );
}
