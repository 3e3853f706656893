import { HeatmapChart, type HeatmapSeriesOption } from "echarts/charts";
import { type GridComponentOption, type TooltipComponentOption, VisualMapContinuousComponent, type VisualMapComponentOption } from "echarts/components";
import { type ComposeOption, use as register } from "echarts/core";

import type { Chart } from "../api/types";
import { labelStyle, tooltipStyle } from "./chartOption";
import { type Palette, seriesColor } from "./palette";

register([HeatmapChart, VisualMapContinuousComponent]);

type Option = ComposeOption<HeatmapSeriesOption | GridComponentOption | TooltipComponentOption | VisualMapComponentOption>;

/** The most names on an axis for which none is skipped. */
const fewNames = 40;

export function heatOption({ x, series, x_label, y_label }: Chart, palette: Palette): Option {
  const [columns, rows, text] = [x ?? [], series ?? [], labelStyle(palette)];
  const cells = rows.flatMap(({ name, y }, row) => (y ?? []).map((value, column) => ({ name: `${name} → ${columns[column] ?? ""}`, value: [column, row, value] })));
  const deepest = cells.reduce((most, { value }) => Math.max(most, value[2] ?? 0), 0);
  const axis = (names: string[], rotate: number) =>
    ({
      type: "category",
      data: names,
      axisTick: { show: false },
      axisLine: { lineStyle: { color: palette.edge } },
      axisLabel: { ...text, fontSize: 10, rotate, width: 70, overflow: "truncate", interval: names.length <= fewNames ? 0 : "auto" },
      nameLocation: "middle",
      nameTextStyle: text,
    }) as const;
  return {
    animation: false,
    textStyle: { fontFamily: palette.font },
    grid: { left: 0, right: 60, top: 4, bottom: 0, outerBoundsMode: "auto" },
    tooltip: { ...tooltipStyle(palette), valueFormatter: (value) => (typeof value === "number" ? value.toPrecision(3) : "–") },
    xAxis: { ...axis(columns, columns.length > 8 && columns.some((name) => name.length > 2) ? 60 : 0), name: x_label },
    yAxis: { ...axis(rows.map(({ name }) => name), 0), name: y_label, inverse: true },
    visualMap: {
      min: 0,
      max: deepest,
      right: 0,
      top: 0,
      itemWidth: 10,
      itemHeight: 90,
      text: [deepest.toPrecision(2), "0"],
      textStyle: text,
      hoverLink: false,
      inRange: { color: [palette.paper, rows[0] ? seriesColor(rows[0], palette) : palette.ink] },
    },
    series: [{ type: "heatmap", name: " ", data: cells, progressive: 0 }],
  };
}
