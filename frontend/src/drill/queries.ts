import { queryOptions } from "@tanstack/react-query";

import { answer, client } from "../api/client";
import { useWorkspace } from "../api/queries";
import type { DisputesRequest, ReadingRequest } from "../api/types";
import { type DayStep, factorsOf, optionsOf, type Scope, type StockStep, type TextStep } from "./steps";

/** Changes whenever the data behind the same request does. */
export function useRevision(): string {
  return useWorkspace().data?.revision ?? "";
}

function kept<T>(revision: string, key: unknown[], ask: () => Promise<T>) {
  return queryOptions({ queryKey: ["drill", revision, ...key], queryFn: ask, staleTime: Infinity });
}

export function dayQuery(revision: string, scope: Scope, { date, factor, portfolio, beforeCosts, all }: DayStep) {
  const factors = factorsOf(scope) ?? [];
  const day = { ...optionsOf(scope), factors, factor: factors.find((name) => name === factor), date, all };
  if (portfolio === undefined) return kept(revision, ["ranked", day], () => answer(client.POST("/api/drill/ranked", { body: day })));
  const layers = { shared: true, trading: { ...day.trading, strategy: "layers" } };
  const body = { ...day, portfolio, before_costs: beforeCosts, ...(!scope.backtest && layers) };
  return kept(revision, ["traded", body], () => answer(client.POST("/api/drill/traded", { body })));
}

export function stockQuery(revision: string, scope: Scope, { ticker, date, until, factor, all }: StockStep) {
  const factors = factorsOf(scope);
  const body = { ...optionsOf(scope), factors, factor: factors?.find((name) => name === factor), ticker, date, until, all };
  return kept(revision, ["stock", body], () => answer(client.POST("/api/drill/stock", { body })));
}

export function textQuery(revision: string, scope: Scope, { document, ticker, date }: TextStep) {
  const body = { factors: factorsOf(scope), document, ticker, date };
  return kept(revision, ["text", body], () => answer(client.POST("/api/drill/text", { body })));
}

export function readingQuery(revision: string, body: ReadingRequest) {
  return kept(revision, ["reading", body], () => answer(client.POST("/api/drill/reading", { body })));
}

export function disputesQuery(revision: string, body: DisputesRequest) {
  return kept(revision, ["disputes", body], () => answer(client.POST("/api/drill/disagree", { body })));
}
