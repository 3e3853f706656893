import { useState } from "react";

import type { History, TodayRequest, Workspace } from "../api/types";
import { Input, Select } from "../controls/Field";
import { newest } from "../factors/choice";
import { BenchmarkField, ScheduleFields, TreatmentFields, UniverseField } from "../factors/TermFields";
import { backtestOptions, useTerms } from "../factors/terms";
import { t } from "../language";

export type NewPortfolio = ReturnType<typeof useNewPortfolio>;

/** Holds the form of a portfolio that has no list yet. */
export function useNewPortfolio(workspace: Workspace, portfolios: History[]) {
  const terms = useTerms();
  const [picked, setFactor] = useState("");
  const [typed, setName] = useState("");
  const factors = newest(workspace);
  const factor = factors.includes(picked) ? picked : (factors[0] ?? "");
  const isTaken = (name: string) => portfolios.some((portfolio) => portfolio.name === name);
  let proposed = factor;
  for (let i = 2; isTaken(proposed); i++) proposed = `${factor}-${i}`;
  const request: TodayRequest = { factor, portfolio: typed || proposed, options: backtestOptions(terms.fields) };
  let obstacle: string | undefined;
  if (factor === "") obstacle = t("This workspace has no factor.", "此工作区没有因子。");
  else if (isTaken(typed)) obstacle = t("A portfolio has that name already.", "已有同名组合。");
  return { terms, factor, factors, setFactor, typed, setName, proposed, request, obstacle };
}

export function PortfolioFields({ workspace, draft }: { workspace: Workspace; draft: NewPortfolio }) {
  const { terms } = draft;
  const usual = workspace.defaults.trading.topk;
  return (
    <>
      <Select label={t("Factor", "因子")} value={draft.factor} onChange={draft.setFactor} choices={draft.factors.map((value) => ({ value }))} />
      <Input label={t("Portfolio's name", "组合名称")} value={draft.typed} onChange={draft.setName} placeholder={draft.proposed} />
      <div className="field-pairs">
        <Input label={t("Stocks held", "持仓数量")} {...terms.count("top", usual?.top)} />
        <Input label={t("Replaced", "每期换出")} title={t("The most stocks replaced at a rebalancing", "每次调仓最多换出的股票数")} {...terms.count("drop", usual?.drop)} />
      </div>
      <Input label={t("Capital", "资金")} help={t("With one, orders have shares in board lots.", "填写后，指令按整手给出股数。")} {...terms.count("capital")} />
      <UniverseField workspace={workspace} terms={terms} />
      <details>
        <summary>{t("More terms", "更多条件")}</summary>
        <div className="stack">
          <ScheduleFields workspace={workspace} terms={terms} horizon={false} />
          <TreatmentFields workspace={workspace} terms={terms} />
          <BenchmarkField workspace={workspace} terms={terms} />
          <Input label={t("All-in cost a side", "单边综合费率")} help={t("0.001 is 0.1%.", "0.001 即 0.1%。")} {...terms.share("cost", t("The backtest's", "同回测默认值"))} />
        </div>
      </details>
    </>
  );
}

const schedules: Record<string, string> = { daily: t("Daily", "每日"), weekly: t("Weekly", "每周"), monthly: t("Monthly", "每月") };

/** The terms that a portfolio's first list fixed. */
export function Terms({ portfolio: { factor, terms } }: { portfolio: History }) {
  const { universe, rebalance = "daily", trading = {} } = terms.options;
  const facts = [
    [t("Factor", "因子"), factor || t("Deleted; its lists are kept", "已删除，清单仍保留")],
    [t("Strategy", "策略"), `Top${trading.top}-Drop${trading.drop}`],
    [t("Rebalance", "调仓"), schedules[rebalance]],
    [t("Universe", "股票池"), universe === "all" ? t("All stocks", "全部股票") : universe],
    [t("Capital", "资金"), trading.lots ? trading.capital?.toLocaleString("en") : t("Not given", "未指定")],
  ];
  return (
    <dl>
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt className="muted">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
