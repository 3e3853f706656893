import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { answer, client } from "../api/client";
import type { RunRecord, SeedsRequest, Trading } from "../api/types";

/** A run's start tells it from a later one of the same name. */
const identity = ({ name, started }: RunRecord) => [name, started];

export function useFindings(record: RunRecord, fold: number) {
  return useQuery({
    queryKey: ["findings", identity(record), fold],
    queryFn: ({ signal }) => answer(client.POST("/api/findings", { body: { run: record.name, fold }, signal })),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
}

/** Asks nothing while the text is empty. */
export function useExplanation(record: RunRecord, fold: number, text: string) {
  return useQuery({
    queryKey: ["explanation", identity(record), fold, text],
    queryFn: ({ signal }) => answer(client.POST("/api/explain", { body: { run: record.name, fold, text }, signal })),
    enabled: text !== "",
    staleTime: Infinity,
  });
}

/** The revision changes when the prices or the locked period do. */
export function useSensitivity(record: RunRecord, trading: Trading, revision: string) {
  return useQuery({
    queryKey: ["sensitivity", identity(record), trading, revision],
    queryFn: ({ signal }) => answer(client.POST("/api/sensitivity", { body: { runs: [record.name], trading }, signal })),
    staleTime: Infinity,
  });
}

export function useSeeds(record: RunRecord, terms: Omit<SeedsRequest, "runs">, revision: string) {
  return useQuery({
    queryKey: ["seeds", identity(record), terms, revision],
    queryFn: ({ signal }) => answer(client.POST("/api/seeds", { body: { ...terms, runs: [record.name] }, signal })),
    staleTime: Infinity,
  });
}

/** Asks nothing while the ticker is empty. */
export function useStockExplanation(record: RunRecord, { ticker, date }: { ticker: string; date: string }) {
  return useQuery({
    queryKey: ["stock explanation", identity(record), ticker, date],
    queryFn: ({ signal }) => answer(client.POST("/api/explain/stock", { body: { run: record.name, ticker, date }, signal })),
    enabled: ticker !== "",
    staleTime: Infinity,
  });
}
