import { useEvents } from "../api/queries";
import { Input, Select } from "../controls/Field";
import { t } from "../language";
import { useFactor } from "./choice";
import { SheetPane } from "./SheetPane";
import { BenchmarkField, PeriodSection, type TermProps, UniverseField } from "./TermFields";
import { eventOptions } from "./terms";

export function EventsScreen(props: TermProps) {
  const { workspace, terms } = props;
  const factor = useFactor(workspace);
  const usual = workspace.defaults.events;
  const sheet = useEvents({ ...eventOptions(terms.settled), factor: factor.value }, workspace.revision);
  return (
    <div className="screen">
      <aside className="stack" aria-label={t("Event study settings", "事件研究设置")}>
        <Select {...factor} />
        <UniverseField {...props} />
        <BenchmarkField {...props} />
        <div className="field-pairs">
          <Input label={t("Days before", "事件前天数")} {...terms.count("before", usual.before)} />
          <Input label={t("Days after", "事件后天数")} {...terms.count("after", usual.after, 2)} />
          <Input label={t("Tail", "尾部比例")} title={t("The share of scores that are high events, and the share that are low", "得分最高与最低各取多大比例作为事件")} {...terms.share("tail", usual.tail)} />
          <Input label={t("Lags", "滞后期")} title={t("Trading days of past scores in the regressions", "回归中纳入过去多少个交易日的得分")} {...terms.count("lags", usual.lags, 2)} />
        </div>
        <PeriodSection {...props} />
      </aside>
      <main>
        <SheetPane sheet={sheet} waiting={t("Studying the events…", "正在进行事件研究…")} />
      </main>
    </div>
  );
}
