import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";

import { dayQuery, stockQuery, useRevision } from "./queries";
import { dayStep, type Scope } from "./steps";

/** Asks for the last day and one of its stocks once the pointer is over a finished chart, so that the server is ready for a click on any. */
export function useWarmUp(scope: Scope, enabled: boolean) {
  const queries = useQueryClient();
  const revision = useRevision();
  const warmUp = async () => {
    const day = dayQuery(revision, scope, dayStep(scope, ""));
    if (queries.getQueryState(day.queryKey)) return;
    const { sheet, date } = await queries.query(day);
    const ticker = sheet.summary?.flatMap(({ links }) => links ?? []).find((link) => link.ticker)?.ticker;
    if (ticker) await queries.query(stockQuery(revision, scope, { kind: "stock", ticker, date }));
  };
  const onPointer = useEffectEvent(({ target }: PointerEvent) => {
    // A click would show the same failure.
    if (target instanceof Element && target.closest('.sheet[aria-busy="false"] .lines-card')) warmUp().catch(() => undefined);
  });
  useEffect(() => {
    if (!enabled) return;
    document.addEventListener("pointerover", onPointer);
    return () => document.removeEventListener("pointerover", onPointer);
  }, [enabled]);
}
