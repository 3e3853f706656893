import type { BacktestRequest, Chart, CompareRequest, Link } from "../api/types";
import { t } from "../language";

export type TestOptions = Omit<CompareRequest, "factors">;

/** What the screen behind the panel shows. */
export interface Scope {
  /** Without any, the workspace's runs. */
  factors?: string[];
  options?: TestOptions;
  backtest?: BacktestRequest;
}

export function factorsOf({ factors, backtest }: Scope): string[] | undefined {
  return factors?.length ? factors : backtest && [backtest.factor];
}

export function optionsOf({ options, backtest }: Scope): TestOptions {
  const terms: Partial<BacktestRequest> = { ...(backtest ?? options) };
  delete terms.factor;
  return terms;
}

export interface DayStep {
  kind: "day";
  /** Empty for the last one. */
  date: string;
  factor?: string;
  /** Set to see a portfolio's holdings: from 1, or 0 for the main one. Otherwise the day is that of the Rank IC. */
  portfolio?: number;
  beforeCosts?: boolean;
  all?: boolean;
}

export interface StockStep {
  kind: "stock";
  ticker: string;
  date: string;
  /** A later day that the price must reach. */
  until?: string;
  factor?: string;
  all?: boolean;
}

export interface TextStep {
  kind: "text";
  document: number;
  ticker?: string;
  date?: string;
}

export type Step = DayStep | StockStep | TextStep;

export function dayStep({ backtest }: Scope, date: string): DayStep {
  return { kind: "day", date, portfolio: backtest && 0 };
}

/** Charts and series are told apart by their places, since their names are translated. */
export function stepOfChart(scope: Scope, date: string, chart: Chart, series: string | undefined): DayStep {
  const place = chart.series?.findIndex(({ name }) => name === series) ?? -1;
  const layered = /^layers-(\d+)$/.exec(chart.id)?.[1];
  // The dashed line is the universe, which comes after the layers and their spread.
  if (layered) return { kind: "day", date, factor: scope.factors?.[Number(layered) - 1], portfolio: place + (chart.series?.[place]?.dashed ? 2 : 1) };
  if (chart.id === "backtest-portfolios") return { kind: "day", date, portfolio: place + 1 };
  if (chart.id === "backtest-value" || chart.id === "backtest-excess") return { kind: "day", date, portfolio: 0, beforeCosts: place === 1 };
  return { kind: "day", date, factor: scope.factors?.find((name) => name === series), portfolio: chart.id.startsWith("backtest") ? 0 : undefined };
}

/** Follows a link, from the step that shows it, if any. */
export function stepOfLink(scope: Scope, { date = "", ticker, document }: Link, from?: Step): Step {
  if (document) return { kind: "text", document, ticker, date };
  if (!ticker) return dayStep(scope, date);
  return { kind: "stock", ticker, date, ...(from?.kind === "day" && { until: from.portfolio === undefined ? undefined : from.date, factor: from.factor }) };
}

export function labelOf(step: Step): string {
  if (step.kind === "day") return step.date || t("Last day", "最后一日");
  return step.kind === "stock" ? step.ticker : t("Text", "文本");
}
