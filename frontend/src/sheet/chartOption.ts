import type { BarSeriesOption, LineSeriesOption } from "echarts/charts";
import type { GridComponentOption, TooltipComponentOption } from "echarts/components";
import type { ComposeOption } from "echarts/core";

import type { Chart, Series } from "../api/types";
import { type Palette, seriesColor } from "./palette";

export type ChartOption = ComposeOption<BarSeriesOption | LineSeriesOption | GridComponentOption | TooltipComponentOption>;

/** The most dates for which every value gets a dot. */
const fewDates = 15;
const dayMilliseconds = 86_400_000;

/** Translates a chart for ECharts, without the series named in hidden. */
export function chartOption(chart: Chart, hidden: readonly string[], palette: Palette): ChartOption {
  const text = { color: palette.muted, fontSize: 11 };
  const horizontal = { axisLine: { onZero: false, lineStyle: { color: palette.edge } }, axisTick: { show: false } };
  const tick = formatter(chart.unit, { maximumFractionDigits: 4 });
  const digits = { number: 3, percent: 1, count: 0 }[chart.unit];
  const reading = formatter(chart.unit, { minimumFractionDigits: digits, maximumFractionDigits: digits });
  const draw = chart.kind === "lines" ? line : bars;
  return {
    animation: false,
    useUTC: true,
    textStyle: { fontFamily: palette.font },
    grid: { left: 46, right: 14, top: 26, bottom: 24 },
    // ECharts' own tooltip escapes names. A custom formatter would have to do so itself.
    tooltip: {
      trigger: "axis",
      confine: true,
      className: "chart-tooltip",
      transitionDuration: 0,
      axisPointer: { type: chart.kind === "lines" ? "line" : "shadow" },
      backgroundColor: palette.paper,
      borderColor: palette.edge,
      textStyle: { color: palette.ink, fontSize: 12, fontFamily: palette.font },
      valueFormatter: (value) => (typeof value === "number" && !Number.isNaN(value) ? reading.format(value) : "–"),
    },
    xAxis:
      chart.kind === "lines"
        ? {
            ...horizontal,
            type: "time",
            splitNumber: 4,
            minInterval: dayMilliseconds,
            axisLabel: { ...text, hideOverlap: true, formatter: { year: "{yyyy}-{MM}", month: "{yyyy}-{MM}", day: "{MM}-{dd}" } },
            axisPointer: { label: { formatter: ({ value }) => new Date(value).toISOString().slice(0, 10) } },
          }
        : { ...horizontal, type: "category", data: chart.x ?? [], axisLabel: text },
    yAxis: {
      type: "value",
      scale: chart.kind === "lines",
      name: chart.y_label,
      nameGap: 12,
      nameMoveOverlap: false,
      nameTextStyle: { ...text, align: "left", padding: [0, 0, 0, -46] },
      axisLabel: { ...text, formatter: (value: number) => tick.format(value) },
      splitLine: { lineStyle: { color: palette.hairline } },
    },
    series: (chart.series ?? [])
      .filter(({ name }) => !hidden.includes(name))
      .map((series) => ({ ...draw(series, chart.x ?? []), name: series.name, color: seriesColor(series, palette), emphasis: { disabled: true } })),
  };
}

function formatter(unit: Chart["unit"], digits: Intl.NumberFormatOptions): Intl.NumberFormat {
  return new Intl.NumberFormat("en", { style: unit === "percent" ? "percent" : "decimal", ...digits });
}

/** A value between two gaps would be invisible as a line, so it gets a dot. */
function line({ y, dashed }: Series, dates: string[]): LineSeriesOption {
  const has = (i: number) => typeof y?.[i] === "number";
  const dotted = (i: number) => has(i) && (dates.length <= fewDates || !(has(i - 1) || has(i + 1)));
  return {
    type: "line",
    showSymbol: dates.some((_, i) => dotted(i)),
    symbol: "none",
    symbolSize: 4,
    lineStyle: { width: 1.5, type: dashed ? "dashed" : "solid" },
    data: dates.map((date, i) => {
      const value = [Date.parse(date), y?.[i] ?? NaN];
      return dotted(i) ? { value, symbol: "circle" } : value;
    }),
  };
}

function bars({ y }: Series): BarSeriesOption {
  return { type: "bar", barMaxWidth: 30, barGap: "10%", barMinHeight: 1, data: y ?? [] };
}
