import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { answer, client } from "../api/client";
import { useChange } from "../api/queries";
import type { CompareRequest, CompareStep, SavedComparison } from "../api/types";

const page = crypto.getRandomValues(new Uint32Array(2)).join("-");
let comparisonsAsked = 0;

/** Follows a comparison step by step. One that was left unfinished is asked for again when it is next shown. */
export function useComparison(request: CompareRequest, revision: string) {
  return useQuery<CompareStep>({
    queryKey: ["sheet", "compare", request, revision],
    queryFn: async ({ client: queries, queryKey, signal }) => {
      const serial = ++comparisonsAsked;
      for (let after = 0; ; ) {
        const step = await answer(client.POST("/api/compare/step", { body: { request, page, serial, after }, signal }));
        if (step.stage === "finished") return step;
        queries.setQueryData(queryKey, step);
        after = step.number;
      }
    },
    placeholderData: keepPreviousData,
    staleTime: ({ state }) => (state.data?.stage === "finished" ? Infinity : 0),
  });
}

export function useSavedComparisons() {
  return useQuery({ queryKey: ["workspace", "comparisons"], queryFn: async () => (await answer(client.GET("/api/comparisons"))) ?? [] });
}

export function useSaveComparison() {
  return useChange("workspace", (body: SavedComparison) => answer(client.POST("/api/comparisons", { body })));
}

export function useDeleteComparison() {
  return useChange("workspace", (name: string) => answer(client.POST("/api/comparisons/delete", { body: { name } })));
}
