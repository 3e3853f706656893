import { use, useMemo } from "react";

import type { Chart } from "../api/types";
import { ChartExports } from "../export/ChartExports";
import { t } from "../language";
import { chartOption } from "./chartOption";
import { Cloud } from "./Cloud";
import { DateAxis } from "./DateAxis";
import { heatOption } from "./heatOption";
import { seriesColor, usePalette } from "./palette";
import { Plot } from "./Plot";
import { scatterOption } from "./scatterOption";
import { Legend, ShadedText } from "./ShadedText";
import { SharedView, visiblePart } from "./view";

export function ChartCard({ chart, synthetic, outdated }: { chart: Chart; synthetic: boolean; outdated: boolean }) {
  const [view] = use(SharedView);
  const visible = useMemo(() => visiblePart(chart, view), [chart, view]);
  return (
    <figure className={`card chart ${chart.kind}-card`} aria-label={chart.title}>
      <div className="chart-head">
        <h2 className="grow">{chart.title}</h2>
        <ChartExports chart={visible} synthetic={synthetic} outdated={outdated} />
      </div>
      {chart.empty ? (
        <p className="chart-empty muted">{chart.empty}</p>
      ) : chart.kind === "passage" ? (
        <Passage chart={chart} />
      ) : (
        <>
          {chart.kind === "cloud" ? <Words chart={chart} /> : <Drawing chart={visible} />}
          {chart.kind !== "heat" && <SeriesLegend chart={chart} />}
        </>
      )}
      <figcaption>
        <small>
          {chart.note} {synthetic && t("Synthetic data.", "模拟数据。")}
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

function Words({ chart }: { chart: Chart }) {
  return <Cloud chart={chart} hidden={use(SharedView)[0].hidden} palette={usePalette()} />;
}

function Drawing({ chart }: { chart: Chart }) {
  const palette = usePalette();
  const option = useMemo(() => (chart.kind === "heat" ? heatOption : chart.kind === "scatter" ? scatterOption : chartOption)(chart, palette), [chart, palette]);
  if (chart.kind !== "lines") return <Plot option={option} />;
  return (
    <Plot
      option={option}
      around={(drawing, plot) => (
        <DateAxis chart={chart} plot={plot}>
          {drawing}
        </DateAxis>
      )}
    />
  );
}

/** The legend is HTML, so that long names wrap and the plot keeps its room. */
function SeriesLegend({ chart }: { chart: Chart }) {
  const palette = usePalette();
  const [view, setView] = use(SharedView);
  const { hidden } = view;
  const toggle = (name: string) => setView({ ...view, hidden: hidden.includes(name) ? hidden.filter((other) => other !== name) : [...hidden, name] });
  return (
    <div className="legend">
      {chart.series?.map((series) => (
        <button key={series.name} className="quiet" title={series.name} aria-pressed={!hidden.includes(series.name)} onClick={() => toggle(series.name)}>
          <i className={series.dots ? "scatter" : chart.kind} style={{ borderTopStyle: series.dashed ? "dashed" : "solid", color: seriesColor(series, palette) }} />
          {series.name}
        </button>
      ))}
    </div>
  );
}
