import { ScatterChart, type ScatterSeriesOption } from "echarts/charts";
import type { GridComponentOption, TooltipComponentOption } from "echarts/components";
import { type ComposeOption, format, use as register } from "echarts/core";

import type { Chart } from "../api/types";
import { labelStyle, tooltipStyle } from "./chartOption";
import { type Palette, seriesColor } from "./palette";

register([ScatterChart]);

type Option = ComposeOption<ScatterSeriesOption | GridComponentOption | TooltipComponentOption>;

export function scatterOption(chart: Chart, palette: Palette): Option {
  const text = labelStyle(palette);
  const axis = { type: "value", scale: true, axisLabel: text, axisLine: { show: false }, axisTick: { show: false }, nameTextStyle: text } as const;
  const splitLine = { lineStyle: { color: palette.hairline } };
  return {
    animation: false,
    textStyle: { fontFamily: palette.font },
    grid: { left: 52, right: 14, top: 10, bottom: 42 },
    tooltip: { ...tooltipStyle(palette), extraCssText: "max-width: 380px; white-space: pre-wrap", formatter: (dot) => ("name" in dot ? format.encodeHTML(dot.name) : "") },
    xAxis: { ...axis, splitLine, name: chart.x_label, nameLocation: "middle", nameGap: 26 },
    yAxis: { ...axis, splitLine, name: chart.y_label, nameLocation: "middle", nameGap: 36 },
    series: (chart.series ?? []).map((series) => ({
      type: "scatter",
      symbolSize: 7,
      color: seriesColor(series, palette),
      data: (series.points ?? []).map(({ x, y, label }) => ({ name: label, value: [x, y] })),
    })),
  };
}
