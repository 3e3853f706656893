import { keepPreviousData, QueryClient, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";

import { answer, client } from "./client";
import type { BacktestRequest, BlendSpec, CausalityRequest, EventsRequest, Job, SentimentRequest, Sheet, Spec } from "./types";

const busyPollMilliseconds = 400;
const idlePollMilliseconds = 5000;

export function createQueryClient(): QueryClient {
  // The server is on this machine: being offline is no obstacle, and a refusal is final.
  const local = { networkMode: "always", retry: false } as const;
  return new QueryClient({ defaultOptions: { queries: local, mutations: local } });
}

export function useWorkspace() {
  return useQuery({ queryKey: ["workspace", "overview"], queryFn: () => answer(client.GET("/api/overview")) });
}

export function useRuns() {
  return useQuery({ queryKey: ["workspace", "runs"], queryFn: async () => (await answer(client.GET("/api/runs"))) ?? [] });
}

export function usePlugins() {
  return useQuery({
    queryKey: ["plugins"],
    queryFn: async () => (await answer(client.GET("/api/plugins"))) ?? [],
    staleTime: Infinity,
  });
}

/**
 * Each request has its own cache entry, so a late answer never replaces a newer one.
 * The revision changes when the data behind the same request does.
 */
function useSheet(key: unknown[], ask: (signal: AbortSignal) => Promise<Sheet>) {
  return useQuery({ queryKey: ["sheet", ...key], queryFn: ({ signal }) => ask(signal), placeholderData: keepPreviousData, staleTime: Infinity });
}

/** Trades one factor in full or, given others, all of them side by side. */
export function useBacktest(body: BacktestRequest, others: string[], revision: string) {
  const { factor, ...options } = body;
  return useSheet(["backtest", body, others, revision], (signal) =>
    others.length === 0
      ? answer(client.POST("/api/backtest", { body, signal }))
      : answer(client.POST("/api/backtests", { body: { ...options, factors: [factor, ...others] }, signal })),
  );
}

export function useEvents(body: EventsRequest, revision: string) {
  return useSheet(["events", body, revision], (signal) => answer(client.POST("/api/events", { body, signal })));
}

export function useSentiment(body: SentimentRequest, revision: string) {
  return useSheet(["sentiment", body, revision], (signal) => answer(client.POST("/api/sentiment", { body, signal })));
}

export function useCausality(body: CausalityRequest, revision: string) {
  return useSheet(["causality", body, revision], (signal) => answer(client.POST("/api/causality", { body, signal })));
}

export function isUnfinished(job: Job): boolean {
  return job.state === "queued" || job.state === "running";
}

/** Polls the queue, and reads the workspace again whenever a run finishes. Use it once, near the root. */
export function useJobs() {
  const queries = useQueryClient();
  const jobs = useQuery({
    queryKey: ["jobs"],
    queryFn: async () => (await answer(client.GET("/api/jobs"))) ?? [],
    refetchInterval: ({ state }) => (state.data?.some(isUnfinished) ? busyPollMilliseconds : idlePollMilliseconds),
  });
  const finished = jobs.data?.filter((job) => job.state === "done").map(({ id }) => id).join();
  useEffect(() => {
    if (finished) void queries.invalidateQueries({ queryKey: ["workspace"] });
  }, [finished, queries]);
  return jobs;
}

/** Sends a change, and then reads again what it touched. */
export function useChange<T = void>(touched: "jobs" | "labels" | "workspace", send: (argument: T) => Promise<unknown>) {
  const queries = useQueryClient();
  return useMutation({ mutationFn: send, onSuccess: () => queries.invalidateQueries({ queryKey: [touched] }) });
}

export function useBlend() {
  return useChange("workspace", (body: BlendSpec) => answer(client.POST("/api/blend", { body })));
}

export function useLock() {
  return useChange("workspace", (from: string) => answer(client.POST("/api/lock", { body: { from } })));
}

export function useUnlock() {
  return useChange("workspace", () => answer(client.POST("/api/unlock", { body: {} })));
}

export function useSubmit() {
  return useChange("jobs", (spec: Spec) => answer(client.POST("/api/jobs", { body: spec })));
}

export function useCancel() {
  return useChange("jobs", (id: number) => answer(client.POST("/api/jobs/cancel", { body: { id } })));
}

/** Returns a function that reads everything again, for changes made on the command line. */
export function useRefresh(): () => void {
  const queries = useQueryClient();
  return () => void queries.invalidateQueries();
}
