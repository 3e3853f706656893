import { BarChart, LineChart } from "echarts/charts";
import { GridComponent, TooltipComponent } from "echarts/components";
import * as echarts from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import { type ReactNode, useEffect, useRef, useState } from "react";

echarts.use([BarChart, LineChart, GridComponent, TooltipComponent, SVGRenderer]);

/** Keeps an ECharts instance at the size of its box. A sheet has dozens, so each is drawn only while it is on screen. */
export function Plot({ option, around }: { option: echarts.EChartsCoreOption; around?: (drawing: ReactNode, plot: echarts.ECharts | undefined) => ReactNode }) {
  const box = useRef<HTMLDivElement>(null);
  const drawn = useRef<echarts.EChartsCoreOption>(null);
  const [plot, setPlot] = useState<echarts.ECharts>();
  const [onScreen, setOnScreen] = useState(false);
  useEffect(() => {
    if (!box.current) return;
    const instance = echarts.init(box.current, null, { renderer: "svg" });
    const size = new ResizeObserver(([entry]) => {
      if (Math.abs((entry?.contentRect.width ?? 0) - instance.getWidth()) + Math.abs((entry?.contentRect.height ?? 0) - instance.getHeight()) >= 2) instance.resize();
    });
    const sight = new IntersectionObserver((entries) => setOnScreen(entries.at(-1)?.isIntersecting ?? false));
    size.observe(box.current);
    sight.observe(box.current);
    drawn.current = null;
    setPlot(instance);
    return () => {
      size.disconnect();
      sight.disconnect();
      instance.dispose();
    };
  }, []);
  useEffect(() => {
    if (!onScreen || !plot || plot.isDisposed() || drawn.current === option) return;
    drawn.current = option;
    plot.setOption(option, { notMerge: true });
  }, [plot, option, onScreen]);
  const drawing = <div className="drawing" ref={box} />;
  return <div className="plot">{around ? around(drawing, plot) : drawing}</div>;
}
