import { createContext } from "react";

import type { Chart, Link } from "../api/types";

interface Actions {
  /** Called with the nearest of a chart's dates, and the name of the nearest series, when a chart of dates is clicked. */
  onDate?: (date: string, chart: Chart, series: string | undefined) => void;
  /** Called when a row that has a link is clicked. */
  onLink?: (link: Link) => void;
  /** Called when a sheet is whole and on screen. */
  onFinished?: () => void;
}

/** What a click does in the charts and tables below. */
export const SheetActions = createContext<Actions>({});
