import { useMemo, useState } from "react";

import type { Chart } from "../api/types";
import { ChartExports } from "../export/ChartExports";
import { chartOption } from "./chartOption";
import { Cloud } from "./Cloud";
import { heatOption } from "./heatOption";
import { seriesColor, usePalette } from "./palette";
import { Plot } from "./Plot";
import { scatterOption } from "./scatterOption";
import { Legend, ShadedText } from "./ShadedText";

interface Props {
  chart: Chart;
  synthetic: boolean;
  outdated: boolean;
}

export function ChartCard({ chart, synthetic, outdated }: Props) {
  return (
    <figure className={`card chart ${chart.kind}-card`} aria-label={chart.title}>
      <div className="chart-head">
        <h2 className="grow">{chart.title}</h2>
        <ChartExports chart={chart} synthetic={synthetic} outdated={outdated} />
      </div>
      {chart.empty ? <p className="chart-empty muted">{chart.empty}</p> : chart.kind === "passage" ? <Passage chart={chart} /> : <Drawing chart={chart} />}
      <figcaption>
        <small>
          {chart.note} {synthetic && "Synthetic data."}
        </small>
      </figcaption>
    </figure>
  );
}

function Passage({ chart: { pieces, series } }: { chart: Chart }) {
  return (
    <>
      <ShadedText pieces={pieces ?? null} />
      <Legend signed={series?.length === 2} />
    </>
  );
}

/** The legend is HTML, so that long names wrap and the plot keeps its room. */
function Drawing({ chart }: { chart: Chart }) {
  const palette = usePalette();
  const [hidden, setHidden] = useState<readonly string[]>([]);
  const option = useMemo(() => {
    if (chart.kind === "heat") return heatOption(chart, palette);
    return (chart.kind === "scatter" ? scatterOption : chartOption)(chart, hidden, palette);
  }, [chart, hidden, palette]);
  if (chart.kind === "heat") return <Plot option={option} />;
  const toggle = (name: string) => setHidden(hidden.includes(name) ? hidden.filter((other) => other !== name) : [...hidden, name]);
  return (
    <>
      {chart.kind === "cloud" ? <Cloud chart={chart} hidden={hidden} palette={palette} /> : <Plot option={option} />}
      <div className="legend">
        {chart.series?.map((series) => (
          <button key={series.name} className="quiet" title={series.name} aria-pressed={!hidden.includes(series.name)} onClick={() => toggle(series.name)}>
            <i className={chart.kind} style={{ borderTopStyle: series.dashed ? "dashed" : "solid", color: seriesColor(series, palette) }} />
            {series.name}
          </button>
        ))}
      </div>
    </>
  );
}
