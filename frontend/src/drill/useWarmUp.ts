import { useQueryClient } from "@tanstack/react-query";

import { dayQuery, stockQuery, useRevision } from "./queries";
import { dayStep, type Scope } from "./steps";

/** Returns a function that asks for the last day and one of its stocks, so that the server is ready for a click on any. */
export function useWarmUp(scope: Scope) {
  const queries = useQueryClient();
  const revision = useRevision();
  const warmUp = async () => {
    const day = dayQuery(revision, scope, dayStep(scope, ""));
    if (queries.getQueryState(day.queryKey)) return;
    const { sheet, date } = await queries.query(day);
    const ticker = sheet.summary?.flatMap(({ links }) => links ?? []).find((link) => link.ticker)?.ticker;
    if (ticker) await queries.query(stockQuery(revision, scope, { kind: "stock", ticker, date }));
  };
  return () => void warmUp().catch(() => undefined); // a click would show the same failure
}
