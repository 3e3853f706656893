import { type BarSeriesOption, CustomChart, type CustomSeriesOption, type LineSeriesOption } from "echarts/charts";
import type { GridComponentOption, TooltipComponentOption } from "echarts/components";
import { type ComposeOption, use as register } from "echarts/core";

import type { Chart, Series } from "../api/types";
import { t } from "../language";
import { type Palette, seriesColor } from "./palette";
import { widthOf } from "./width";

register([CustomChart]);

type ChartOption = ComposeOption<BarSeriesOption | CustomSeriesOption | LineSeriesOption | GridComponentOption | TooltipComponentOption>;

/** The most dates for which every value gets a dot. */
const fewDates = 15;
const dayMilliseconds = 86_400_000;
const grid = { left: 46, right: 14, top: 26, bottom: 24 };
const barLayout = { barMaxWidth: 30, barGap: "10%" };

export const labelStyle = ({ muted }: Palette) => ({ color: muted, fontSize: 11 });

/** ECharts' own tooltip escapes names. A custom formatter would have to do so itself. */
export function tooltipStyle({ paper, edge, ink, font }: Palette): TooltipComponentOption {
  const textStyle = { color: ink, fontSize: 12, fontFamily: font };
  return { confine: true, className: "chart-tooltip", transitionDuration: 0, backgroundColor: paper, borderColor: edge, textStyle };
}

/** Translates a chart for ECharts. */
export function chartOption(chart: Chart, palette: Palette): ChartOption {
  const text = labelStyle(palette);
  const horizontal = { axisLine: { onZero: false, lineStyle: { color: palette.edge } }, axisTick: { show: false } };
  const tick = formatter(chart.unit, { maximumFractionDigits: 8 });
  const digits = { number: 3, percent: 2, count: 0 }[chart.unit];
  const reading = formatter(chart.unit, { minimumFractionDigits: digits, maximumFractionDigits: digits });
  const read = (value: number) => (chart.unit === "number" && value !== 0 && Math.abs(value) < 0.01 ? value.toPrecision(3) : reading.format(value));
  const places = (chart.x ?? []).map((x, i) => (chart.kind === "lines" ? Date.parse(x) : i));
  const shown = chart.series ?? [];
  const draw = chart.kind === "bars" ? bars : line;
  const intervals = shown.flatMap((series, position) => {
    const spans = spansOf(series, places);
    if (spans.length === 0) return [];
    const renderItem = chart.kind === "bars" ? whisker(spans, position, shown.length, palette.ink) : band(spans, seriesColor(series, palette));
    const data = spans.map(({ place, low, high }) => [place, low, high]);
    return [{ type: "custom" as const, renderItem, data, encode: { x: 0, y: [1, 2] }, z: 3, silent: true, tooltip: { show: false } }];
  });
  return {
    animation: false,
    useUTC: true,
    textStyle: { fontFamily: palette.font },
    grid,
    tooltip: {
      ...tooltipStyle(palette),
      trigger: "axis",
      axisPointer: { type: chart.kind === "bars" ? "shadow" : chart.kind === "lines" ? "none" : "line" },
      valueFormatter: (value) => (typeof value === "number" && !Number.isNaN(value) ? read(value) : "–"),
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
        : { ...horizontal, type: "category", data: chart.x ?? [], axisLabel: { ...text, ...everyName(chart) } },
    yAxis: {
      type: "value",
      scale: chart.kind !== "bars",
      name: chart.y_label,
      nameGap: 12,
      nameMoveOverlap: false,
      nameTextStyle: { ...text, align: "left", padding: [0, 0, 0, -46] },
      axisLabel: { ...text, formatter: (value: number) => tick.format(value) },
      splitLine: { lineStyle: { color: palette.hairline } },
    },
    series: [
      ...shown.map((series) => ({ ...draw(series, places), name: series.name, color: seriesColor(series, palette), emphasis: { disabled: true } })),
      ...intervals,
      ...marked(chart, palette),
    ],
  };
}

function formatter(unit: Chart["unit"], digits: Intl.NumberFormatOptions): Intl.NumberFormat {
  return new Intl.NumberFormat("en", { style: unit === "percent" ? "percent" : "decimal", ...digits });
}

/** A value between two gaps would be invisible as a line, so it gets a dot. */
function line({ y, dashed, dots }: Series, places: number[]): LineSeriesOption {
  const has = (i: number) => typeof y?.[i] === "number";
  const dotted = (i: number) => has(i) && (dots === true || places.length <= fewDates || !(has(i - 1) || has(i + 1)));
  return {
    type: "line",
    showSymbol: places.some((_, i) => dotted(i)),
    symbol: "none",
    showAllSymbol: true,
    symbolSize: dots ? 7 : 4,
    lineStyle: { width: dots ? 0 : 1.5, type: dashed ? "dashed" : "solid" },
    data: places.map((place, i) => {
      const value = [place, y?.[i] ?? NaN];
      return dotted(i) ? { value, symbol: "circle" } : value;
    }),
  };
}

function bars({ y }: Series): BarSeriesOption {
  return { type: "bar", ...barLayout, barMinHeight: 1, data: y ?? [] };
}

/** The interval of a series' i-th value. */
interface Span {
  i: number;
  place: number;
  low: number;
  high: number;
}

type RenderItem = NonNullable<CustomSeriesOption["renderItem"]>;

function spansOf(series: Series, places: number[]): Span[] {
  return places.flatMap((place, i) => {
    const [low, high] = [series.low?.[i], series.high?.[i]];
    return typeof low === "number" && typeof high === "number" ? [{ i, place, low, high }] : [];
  });
}

/** The first span of each unbroken run draws the whole run, so that no seams show. */
function band(spans: Span[], color: string): RenderItem {
  return ({ dataIndex }, api) => {
    const first = spans[dataIndex];
    if (!first || spans[dataIndex - 1]?.i === first.i - 1) return null;
    const run = spans.slice(dataIndex).filter(({ i }, step) => i === first.i + step);
    const points = [...run.map(({ place, low }) => api.coord([place, low])), ...run.map(({ place, high }) => api.coord([place, high])).reverse()];
    return { type: "polygon", shape: { points }, style: { fill: color, stroke: color, lineWidth: run.length === 1 ? 5 : 0, opacity: 0.16 } };
  };
}

/** Draws on the bar at the given position among count. */
function whisker(spans: Span[], position: number, count: number, color: string): RenderItem {
  return ({ dataIndex }, api) => {
    const [span, bar] = [spans[dataIndex], api.barLayout({ ...barLayout, count })?.[position]];
    if (!span || !bar) return null;
    const [centre = 0, low = 0] = api.coord([span.place, span.low]);
    const [, high = 0] = api.coord([span.place, span.high]);
    const [x, reach] = [centre + bar.offsetCenter, Math.min(bar.width / 4, 3)];
    const cap = (y: number) => [x - reach, x + reach, x].map((end) => [end, y]);
    return { type: "polyline", shape: { points: [...cap(low), ...cap(high).reverse()] }, style: { stroke: color, fill: "none", lineWidth: 1 } };
  };
}

/** An upright line at a curve's chosen category. */
function marked({ mark, x }: Chart, { muted, font }: Palette): CustomSeriesOption[] {
  const place = mark ? (x?.indexOf(mark) ?? -1) : -1;
  if (place < 0) return [];
  const renderItem: RenderItem = (_, api) => {
    const [at = 0] = api.coord([place, 0]);
    const [top, bottom] = [grid.top, api.getHeight() - grid.bottom];
    const side = at > api.getWidth() / 2 ? { x: at - 4, align: "right" as const } : { x: at + 4 };
    return {
      type: "group",
      children: [
        { type: "line", shape: { x1: at, y1: top, x2: at, y2: bottom }, style: { stroke: muted, lineDash: [3, 3] } },
        { type: "text", style: { ...side, y: top + 2, text: t(`chosen: ${mark}`, `选定：${mark}`), fill: muted, font: `11px ${font}` } },
      ],
    };
  };
  return [{ type: "custom", renderItem, data: [[place]], encode: { x: 0, y: -1 }, silent: true, tooltip: { show: false } }];
}

/** A few bars are named things, so each keeps its label, aslant if they are long. */
function everyName({ kind, x }: Chart) {
  const names = x ?? [];
  if (kind !== "bars" || names.length > 12) return {};
  const crowded = names.some((name) => widthOf(name) * names.length > 64);
  return { interval: 0, rotate: crowded ? 35 : 0, width: 110, overflow: "truncate" as const };
}
