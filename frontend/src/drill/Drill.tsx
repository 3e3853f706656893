import { type ReactNode, use, useState } from "react";

import type { Chart, Link } from "../api/types";
import { SheetActions } from "../sheet/actions";
import { Panel } from "./Panel";
import { type Scope, type Step, stepOfChart, stepOfLink } from "./steps";

/** Opens a panel over its children when one of their dates, stocks or texts is clicked. */
export function Drill({ children, ...scope }: Scope & { children: ReactNode }) {
  const [trail, setTrail] = useState<Step[]>([]);
  const actions = {
    onDate: (date: string, chart: Chart, series: string | undefined) => setTrail([stepOfChart(scope, date, chart, series)]),
    onLink: (link: Link) => setTrail([stepOfLink(scope, link)]),
  };
  return (
    <SheetActions value={actions}>
      {children}
      {trail.length > 0 && <Panel scope={scope} trail={trail} onTrail={setTrail} />}
    </SheetActions>
  );
}

/** Returns the function that opens a link in the nearest Drill. */
export function useOpenLink(): (link: Link) => void {
  const { onLink } = use(SheetActions);
  return (link) => onLink?.(link);
}
