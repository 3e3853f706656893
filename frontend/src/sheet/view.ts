import { createContext } from "react";

import type { Chart, Series } from "../api/types";

/** The first and last date shown. */
export type Period = readonly [from: string, to: string];

/** What the charts of one sheet share: zooming one, or hiding a series in one, does so in all. */
export interface View {
  period?: Period;
  hidden: readonly string[];
}

export const wholeView: View = { hidden: [] };

export const SharedView = createContext<[View, (view: View) => void]>([wholeView, () => undefined]);

/** The date under the pointer in any chart of a sheet. */
export const SharedCursor = createContext<[string | undefined, (date: string | undefined) => void]>([undefined, () => undefined]);

/** Returns what is on screen of a chart, which is also what it exports. A chart with no date in the period stays whole. */
export function visiblePart(chart: Chart, { period, hidden }: View): Chart {
  if (chart.kind === "heat" || chart.kind === "cloud" || chart.kind === "passage") return chart;
  const series = (chart.series ?? []).filter(({ name }) => !hidden.includes(name));
  const dates = chart.x ?? [];
  if (chart.kind !== "lines" || !period) return { ...chart, series };
  const [from, to] = [dates.findIndex((date) => date >= period[0]), dates.findLastIndex((date) => date <= period[1]) + 1];
  if (from < 0 || from >= to) return { ...chart, series };
  const cut = (line: Series) => ({ ...line, y: line.y?.slice(from, to) ?? null, low: line.low?.slice(from, to), high: line.high?.slice(from, to) });
  return { ...chart, x: dates.slice(from, to), series: series.map(cut) };
}

/** Returns the position of the smallest distance, or -1 if none is a number. */
export function nearest(distances: number[]): number {
  return distances.reduce((best, distance, i) => (distance < (distances[best] ?? Infinity) ? i : best), -1);
}
