import { BarChart, LineChart } from "echarts/charts";
import { GridComponent, TooltipComponent } from "echarts/components";
import * as echarts from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import { type ReactNode, useEffect, useRef, useState } from "react";

echarts.use([BarChart, LineChart, GridComponent, TooltipComponent, SVGRenderer]);

interface Props {
  option: echarts.EChartsCoreOption;
  /** Wraps the drawing. It gets the plot once that has axes to measure. */
  around?: (drawing: ReactNode, plot: echarts.ECharts | undefined) => ReactNode;
}

/** Keeps an ECharts instance at the size of its box. A sheet has dozens, so each is drawn only while it is on screen. */
export function Plot({ option, around }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<echarts.ECharts>(null);
  const [drawn, setDrawn] = useState<{ plot: echarts.ECharts; option: echarts.EChartsCoreOption }>();
  useEffect(() => {
    if (!box.current) return;
    const instance = echarts.init(box.current, null, { renderer: "svg" });
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      if (Math.abs(width - instance.getWidth()) + Math.abs(height - instance.getHeight()) >= 2) instance.resize();
    });
    observer.observe(box.current);
    plot.current = instance;
    return () => {
      observer.disconnect();
      instance.dispose();
    };
  }, []);
  useEffect(() => {
    const instance = plot.current;
    if (!box.current || !instance || (drawn?.plot === instance && drawn.option === option)) return;
    const observer = new IntersectionObserver((entries) => {
      if (!entries.at(-1)?.isIntersecting || instance.isDisposed()) return;
      instance.setOption(option, { notMerge: true });
      setDrawn({ plot: instance, option });
    });
    observer.observe(box.current);
    return () => observer.disconnect();
  }, [drawn, option]);
  const drawing = <div className="drawing" ref={box} />;
  return <div className="plot">{around ? around(drawing, drawn?.plot) : drawing}</div>;
}
