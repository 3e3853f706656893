import { useState } from "react";

import { useBacktest } from "../api/queries";
import { Checkbox, Input, Select } from "../controls/Field";
import { Drill } from "../drill/Drill";
import { t } from "../language";
import { factorNames, useFactor } from "./choice";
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

const strategies = labelled({ topk: "TopK-Dropout", "long-short": t("Long-short", "多空组合"), layers: t("Layers", "分层回测") });

export function BacktestScreen(props: TermProps) {
  const { workspace, terms } = props;
  const { strategy } = terms.fields;
  const factor = useFactor(workspace);
  const usual = workspace.defaults.trading[strategy];
  const options = backtestOptions(terms.settled);
  const request = { ...options, factor: factor.value };
  const [ticked, setTicked] = useState<string[]>([]);
  const rivals = factorNames(workspace).filter((name) => name !== factor.value);
  const beside = rivals.filter((name) => ticked.includes(name));
  const sheet = useBacktest(request, beside, workspace.revision);
  return (
    <div className="screen">
      <aside className="stack" aria-label={t("Backtest settings", "回测设置")}>
        <Select {...factor} />
        <details>
          <summary>{t("Beside other factors", "与其他因子并列")}{beside.length > 0 && ` (${beside.length})`}</summary>
          <div className="stack">
            {rivals.map((name) => (
              <Checkbox key={name} label={name} value={beside.includes(name)} onChange={(on) => setTicked(on ? [...ticked, name] : ticked.filter((other) => other !== name))} />
            ))}
          </div>
        </details>
        <Select label={t("Strategy", "策略")} choices={strategies} {...terms.choice("strategy")} />
        <div className="field-pairs">
          {strategy === "layers" && <Input label={t("Layers", "分层数")} {...terms.count("layers", usual?.layers, 2)} />}
          {strategy !== "layers" && <Input label={strategy === "topk" ? t("Stocks held", "持股数") : t("Stocks a leg", "单边股数")} {...terms.count("top", usual?.top)} />}
          {strategy === "topk" && <Input label={t("Replaced", "换股数")} title={t("The most stocks replaced at a rebalancing", "每次调仓最多替换的股票数")} {...terms.count("drop", usual?.drop)} />}
        </div>
        <UniverseField {...props} />
        <BenchmarkField {...props} />
        <ScheduleFields {...props} horizon={strategy === "layers"} />
        <TreatmentFields {...props} rawByDefault={strategy === "long-short"} />
        <PeriodSection {...props}>{strategy === "layers" && <FewestStocksField {...props} />}</PeriodSection>
        <TradingSection {...props} />
      </aside>
      <main>
        <Drill factors={[factor.value, ...beside]} options={options} backtest={request}>
          <SheetPane sheet={sheet} waiting={t("Trading the factor…", "正在回测…")} backtest={beside.length === 0 ? request : undefined} />
        </Drill>
      </main>
    </div>
  );
}
