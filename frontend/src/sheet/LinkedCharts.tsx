import { type ReactNode, use, useState } from "react";

import { t } from "../language";
import { SharedCursor, SharedView, wholeView } from "./view";

/** Links the charts below it. */
export function LinkedCharts({ children }: { children: ReactNode }) {
  return (
    <SharedView value={useState(wholeView)}>
      <LinkedCursor>{children}</LinkedCursor>
    </SharedView>
  );
}

/** It stands apart, so that a moving pointer redraws nothing but the cursors. */
function LinkedCursor({ children }: { children: ReactNode }) {
  return <SharedCursor value={useState<string>()}>{children}</SharedCursor>;
}

export function ZoomReset() {
  const [view, setView] = use(SharedView);
  if (!view.period) return null;
  const [from, to] = view.period;
  return (
    <button title={t("The tables still describe the whole period", "表格仍为全区间的结果")} onClick={() => setView({ ...view, period: undefined })}>
      {t(`${from} to ${to}: zoom out`, `${from} 至 ${to}：还原`)}
    </button>
  );
}
