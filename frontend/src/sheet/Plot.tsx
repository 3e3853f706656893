import { BarChart, LineChart } from "echarts/charts";
import { GridComponent, TooltipComponent } from "echarts/components";
import * as echarts from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import { useEffect, useRef } from "react";

echarts.use([BarChart, LineChart, GridComponent, TooltipComponent, SVGRenderer]);

/** Keeps an ECharts instance at the size of its box. */
export function Plot({ option }: { option: echarts.EChartsCoreOption }) {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<echarts.ECharts>(null);
  useEffect(() => {
    if (!box.current) return;
    const instance = echarts.init(box.current, null, { renderer: "svg" });
    const observer = new ResizeObserver(() => instance.resize());
    observer.observe(box.current);
    plot.current = instance;
    return () => {
      observer.disconnect();
      instance.dispose();
    };
  }, []);
  useEffect(() => plot.current?.setOption(option, { notMerge: true }), [option]);
  return (
    <div className="plot">
      <div ref={box} />
    </div>
  );
}
