import type { ReactNode } from "react";

import type { Workspace } from "../api/types";
import { Checkbox, type Choice, Input, Select } from "../controls/Field";
import { t } from "../language";
import { factorNames } from "./choice";
import { LockControl } from "./LockControl";
import { againstSeparator, type Terms } from "./terms";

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
  return <Select label={t("Universe", "股票池")} choices={orNamed(t("All stocks", "全市场"), workspace.universes)} {...terms.choice("universe")} />;
}

export function BenchmarkField({ workspace, terms }: TermProps) {
  return <Select label={t("Benchmark", "基准")} choices={orNamed(t("Equal-weight universe", "股票池等权"), workspace.indices)} {...terms.choice("benchmark")} />;
}

export function ScheduleFields({ workspace, terms, horizon }: TermProps & { horizon: boolean }) {
  const usual = terms.fields.rebalance === "" ? String(workspace.defaults.horizon) : t("A period", "一期");
  return (
    <div className="field-pairs">
      <Select label={t("Rebalance", "调仓频率")} choices={labelled({ "": t("Daily", "每日"), weekly: t("Weekly", "每周"), monthly: t("Monthly", "每月") })} {...terms.choice("rebalance")} />
      {horizon && <Input label={t("Horizon", "持有期")} title={t("Trading days of the forward return", "未来收益的交易日数")} {...terms.count("horizon")} placeholder={usual} />}
    </div>
  );
}

/** The long-short trades on the sign of a score, so by default it leaves values raw. */
export function TreatmentFields({ workspace, terms, rawByDefault = false }: TermProps & { rawByDefault?: boolean }) {
  const treatments = labelled({ both: t("Industry and size", "行业和市值"), industry: t("Industry", "行业"), size: t("Size", "市值"), none: t("Nothing; clip and standardise", "不做；仅去极值、标准化"), raw: t("Raw values", "原始值") });
  const treatment = terms.choice("treatment");
  const others: Choice[] = [{ value: "", label: t("Nothing", "无") }, { value: "controls", label: t("All control factors", "全部对照因子") }, ...factorNames(workspace).map((value) => ({ value }))];
  const { against } = terms.fields;
  if (!others.some(({ value }) => value === against)) others.push({ value: against, label: against.replaceAll(againstSeparator, ", ") });
  return (
    <>
      <Select label={t("Neutralise on", "中性化")} choices={treatments} {...treatment} value={treatment.value || (rawByDefault ? "raw" : "both")} />
      <Select label={t("Orthogonalise against", "正交化")} choices={others} {...terms.choice("against")} />
    </>
  );
}

export function PeriodSection({ workspace, terms, children }: TermProps & { children?: ReactNode }) {
  return (
    <Section title={t("Period and stocks", "区间与股票")}>
      <Input label={t("From", "开始日期")} placeholder="YYYY-MM-DD" {...terms.text("from")} />
      <Input label={t("To", "结束日期")} placeholder="YYYY-MM-DD" {...terms.text("to")} />
      <div className="field-pairs">
        <Input label={t("New for days", "新股天数")} title={t("Calendar days for which a newly listed stock is left out", "剔除上市不满多少个自然日的股票")} {...terms.count("newDays", workspace.defaults.new_days, 0)} />
        {children}
      </div>
      <LockControl locked={workspace.locked} />
    </Section>
  );
}

export function FewestStocksField({ workspace, terms }: TermProps) {
  return <Input label={t("Fewest stocks", "最少股票数")} title={t("The fewest stocks that give a date a result", "一个截面至少需要的股票数")} {...terms.count("minStocks", workspace.defaults.min_stocks, 2)} />;
}

export function TradingSection({ workspace, terms }: TermProps) {
  const usual = workspace.defaults.trading.layers;
  const disabled = terms.fields.cost !== "";
  return (
    <Section title={t("Costs and trading", "成本与交易")}>
      <div className="field-pairs">
        <Input label={t("Commission", "佣金")} disabled={disabled} {...terms.share("commission", usual?.commission)} />
        <Input label={t("Slippage", "滑点")} disabled={disabled} {...terms.share("slippage", usual?.slippage)} />
        <Input label={t("Stamp duty", "印花税")} disabled={disabled} {...terms.share("stampDuty", t("By date", "按日期"))} />
        <Input label={t("Or all-in", "或综合费率")} {...terms.share("cost")} />
      </div>
      <small>{t("Shares of each trade: 0.001 is 0.1%.", "均为成交金额的比例：0.001 即 0.1%。")}</small>
      <Select label={t("Weights", "权重")} choices={labelled({ "": t("Equal", "等权"), value: t("By market value", "市值加权") })} {...terms.choice("weights")} />
      <Checkbox label={t("Price limits", "涨跌停限制")} {...terms.flag("limits")} />
      <Checkbox label={t("Board lots", "按整手交易")} {...terms.flag("lots")} />
      <div className="field-pairs">
        <Input label={t("Delay", "延迟天数")} title={t("Extra trading days before each trade", "每次交易额外推迟的交易日数")} {...terms.count("delay", 0, 0)} />
        <Input label={t("Volume share", "成交额占比")} title={t("The largest share of a stock's daily amount to trade", "成交不超过个股当日成交额的比例")} {...terms.share("volumeShare", t("No cap", "不限"))} />
      </div>
      <Input label={t("Capital", "初始资金")} {...terms.count("capital", usual?.capital)} />
    </Section>
  );
}
