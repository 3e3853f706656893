import type { Chart } from "../api/types";
import { type Palette, seriesColor } from "./palette";

/** Draws the words where the server placed them, in the font that it measured them with. */
export function Cloud({ chart, hidden, palette }: { chart: Chart; hidden: readonly string[]; palette: Palette }) {
  return (
    <svg className="cloud" viewBox="0 0 500 200" role="img" aria-label={chart.title}>
      {chart.words?.map((word, i) => {
        const series = chart.series?.[word.series];
        if (!series || hidden.includes(series.name)) return null;
        return (
          <text key={i} x={word.x} y={word.y} dy="0.37em" fontSize={word.size} fill={seriesColor(series, palette)}>
            <title>{`${word.text}: ${word.weight.toPrecision(4)}`}</title>
            {word.text}
          </text>
        );
      })}
    </svg>
  );
}
