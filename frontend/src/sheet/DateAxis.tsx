import type { ECharts } from "echarts/core";
import { type KeyboardEvent, type PointerEvent, type ReactNode, use, useState } from "react";

import type { Chart } from "../api/types";
import { t } from "../language";
import { SheetActions } from "./actions";
import { nearest, SharedCursor, SharedView } from "./view";

/** A shorter drag is a click. */
const dragPixels = 6;
const steps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, PageUp: -20, PageDown: 20, Home: -Infinity, End: Infinity };

/** Lets the pointer and the keyboard pick a date of a chart, or zoom in on some. */
export function DateAxis({ chart, plot, children }: { chart: Chart; plot: ECharts | undefined; children: ReactNode }) {
  const { onDate } = use(SheetActions);
  const [view, setView] = use(SharedView);
  const [cursor, setCursor] = use(SharedCursor);
  const [pressed, setPressed] = useState<{ date: string; x: number }>();
  const dates = chart.x ?? [];
  const pixelOf = (date: string | undefined) => {
    const within = date !== undefined && date >= (dates[0] ?? "") && date <= (dates.at(-1) ?? "");
    return within && plot && !plot.isDisposed() ? plot.convertToPixel({ xAxisIndex: 0 }, Date.parse(date)) : undefined;
  };
  const pointed = ({ currentTarget, clientX, clientY }: PointerEvent) => {
    const { left, top } = currentTarget.getBoundingClientRect();
    const [time = NaN, value = NaN] = (plot?.convertFromPixel({ gridIndex: 0 }, [clientX - left, clientY - top])) ?? [];
    const at = nearest(dates.map((date) => Math.abs(Date.parse(date) - time)));
    return { date: dates[at], series: chart.series?.[nearest(chart.series.map(({ y }) => Math.abs((y?.[at] ?? NaN) - value)))]?.name };
  };
  const zoom = (a: string | undefined, b: string | undefined) => {
    if (a && b && a !== b) setView({ ...view, period: a < b ? [a, b] : [b, a] });
  };
  const press = (event: PointerEvent) => {
    const { date } = pointed(event);
    if (date && event.button === 0) setPressed({ date, x: event.clientX });
  };
  const release = (event: PointerEvent) => {
    const { date, series } = pointed(event);
    setPressed(undefined);
    if (!pressed || !date) return;
    if (Math.abs(event.clientX - pressed.x) >= dragPixels) zoom(pressed.date, date);
    else onDate?.(date, chart, series);
  };
  const leave = () => {
    if (pressed) zoom(pressed.date, cursor);
    setPressed(undefined);
    setCursor(undefined);
  };
  const type = (event: KeyboardEvent) => {
    const at = cursor !== undefined && dates.includes(cursor) ? dates.indexOf(cursor) : dates.length - 1;
    const moved = (by: number) => Math.min(Math.max(at + by, 0), dates.length - 1);
    const [step, date, quarter] = [steps[event.key], dates[at], Math.ceil(dates.length / 4)];
    if (step !== undefined) {
      setCursor(dates[moved(step)]);
      plot?.dispatchAction({ type: "showTip", x: pixelOf(dates[moved(step)]), y: plot.getHeight() / 2 });
    } else if (event.key === "Enter" && date) onDate?.(date, chart, undefined);
    else if (event.key === "+" || event.key === "=") zoom(dates[moved(-quarter)], dates[moved(quarter)]);
    else if (event.key === "-") setView({ ...view, period: undefined });
    else return;
    event.preventDefault();
  };
  const [now, start] = [pixelOf(cursor), pixelOf(pressed?.date)];
  return (
    <div
      className={onDate ? "date-axis opens" : "date-axis"}
      role="application"
      tabIndex={0}
      aria-label={t("Dates: arrow keys move, Enter opens, + and - zoom", "日期：方向键移动，回车打开，+ 和 - 缩放")}
      onPointerDown={press}
      onPointerMove={(event) => setCursor(pointed(event).date)}
      onPointerUp={release}
      onPointerLeave={leave}
      onKeyDown={type}
    >
      {children}
      {now !== undefined && <div className="cursor" style={{ left: Math.min(now, start ?? now), width: Math.abs(now - (start ?? now)) }} />}
    </div>
  );
}
