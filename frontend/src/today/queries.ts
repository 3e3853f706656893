import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";

import { answer, client } from "../api/client";
import { download } from "../api/export";
import type { Issuance, ListExport, ListRequest, TodayRequest } from "../api/types";

const noticeMilliseconds = 300;

// These keys begin with "workspace", so that a finished job, an import or a lock reads them again.

export function usePortfolios() {
  return useQuery({ queryKey: ["workspace", "portfolios"], queryFn: async () => (await answer(client.GET("/api/portfolios"))) ?? [] });
}

export function useList(body: ListRequest) {
  return useQuery({
    queryKey: ["workspace", "list", body],
    queryFn: ({ signal }) => answer(client.POST("/api/list", { body, signal })),
    placeholderData: keepPreviousData,
  });
}

export function useLiveResults(portfolio: string) {
  return useQuery({
    queryKey: ["workspace", "live", portfolio],
    queryFn: ({ signal }) => answer(client.POST("/api/live", { body: { portfolio }, signal })),
    staleTime: Infinity,
  });
}

/** Answers once the queue has issued the list. Even a failure may have brought some runs up to date. */
export function useIssue(onIssued: (issued: Issuance) => void) {
  const queries = useQueryClient();
  const issue = useMutation({
    mutationFn: (body: TodayRequest) => answer(client.POST("/api/today", { body })),
    onSettled: async (issued) => {
      await Promise.all([["jobs"], ["workspace", "portfolios"]].map((queryKey) => queries.invalidateQueries({ queryKey })));
      if (issued) onIssued(issued);
      void queries.invalidateQueries({ queryKey: ["workspace"] });
    },
  });
  useEffect(() => {
    if (!issue.isPending) return;
    // An idle queue is polled too seldom to show the new job.
    const timer = setTimeout(() => void queries.invalidateQueries({ queryKey: ["jobs"] }), noticeMilliseconds);
    return () => clearTimeout(timer);
  }, [issue.isPending, queries]);
  return issue;
}

export function useListExport() {
  return useMutation({ mutationFn: async (body: ListExport) => download(await answer(client.POST("/api/export/list", { body }))) });
}
