import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { answer, client } from "../api/client";
import type { ExplainRequest, RunRecord, SeedsRequest, StockRequest, Trading } from "../api/types";

/** A run or a classifier. */
export type Model = Pick<RunRecord, "name" | "started">;

/** A run's start tells it from a later one of the same name. */
const identity = ({ name, started }: Model) => [name, started];

export function useFindings(record: RunRecord, fold: number) {
  return useQuery({
    queryKey: ["findings", identity(record), fold],
    queryFn: ({ signal }) => answer(client.POST("/api/findings", { body: { run: record.name, fold }, signal })),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
}

/** Asks nothing while the text is empty. */
export function useExplanation(record: Model, beside: Model | undefined, question: Omit<ExplainRequest, "run" | "beside">) {
  return useQuery({
    queryKey: ["explanation", identity(record), beside && identity(beside), question],
    queryFn: ({ signal }) => answer(client.POST("/api/explain", { body: { ...question, run: record.name, beside: beside?.name }, signal })),
    enabled: question.text !== "",
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
}

/** Labels may be corrected at any time, so a map is not kept. */
export function useMap(record: Model, fold: number, revision: string) {
  return useQuery({
    queryKey: ["map", identity(record), fold, revision],
    queryFn: ({ signal }) => answer(client.POST("/api/map", { body: { run: record.name, fold }, signal })),
    staleTime: Infinity,
    gcTime: 0,
  });
}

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
export function useStockExplanation(record: RunRecord, question: Omit<StockRequest, "run">, revision: string) {
  return useQuery({
    queryKey: ["stock explanation", identity(record), question, revision],
    queryFn: ({ signal }) => answer(client.POST("/api/explain/stock", { body: { ...question, run: record.name }, signal })),
    enabled: question.ticker !== "",
    staleTime: Infinity,
  });
}
