import { type ReactNode, use, useState } from "react";

import type { Chart, Link } from "../api/types";
import { t } from "../language";
import { SheetActions } from "../sheet/actions";
import { Panel } from "./Panel";
import { dayStep, factorsOf, optionsOf, type Scope, type Step, stepOfChart, stepOfLink } from "./steps";
import { useWarmUp } from "./useWarmUp";

/** Opens a panel over its children when one of their dates, stocks or texts is clicked. Only a test or a backtest has dates to open. */
export function Drill({ children, ...scope }: Scope & { children: ReactNode }) {
  const hasDays = Boolean(factorsOf(scope) && (scope.options ?? scope.backtest));
  // A trail names its portfolio by number, which another strategy would take for one of its own.
  const { strategy, layers } = optionsOf(scope).trading ?? {};
  const portfolios = JSON.stringify([strategy, layers]);
  const [opened, setOpened] = useState({ portfolios, trail: [] as Step[] });
  const trail = opened.portfolios === portfolios ? opened.trail : [];
  const setTrail = (trail: Step[]) => setOpened({ portfolios, trail });
  const warmUp = useWarmUp(scope);
  const actions = {
    onDate: hasDays ? (date: string, chart: Chart, series: string | undefined) => setTrail([stepOfChart(scope, date, chart, series)]) : undefined,
    onFinished: hasDays ? warmUp : undefined,
    onLink: (link: Link) => setTrail([stepOfLink(scope, link)]),
  };
  return (
    <SheetActions value={actions}>
      {children}
      {hasDays && (
        <button className="drill-opener" title={t("Or click a date in a chart", "也可以点击图表中的日期")} onClick={() => setTrail([dayStep(scope, "")])}>
          {t("Look into a date", "按日期下钻")}
        </button>
      )}
      {trail.length > 0 && <Panel scope={scope} trail={trail} onTrail={setTrail} />}
    </SheetActions>
  );
}

/** Returns the function that opens a link in the nearest Drill. */
export function useOpenLink(): (link: Link) => void {
  const { onLink } = use(SheetActions);
  return (link) => onLink?.(link);
}
