import { keepPreviousData, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";

import { answer, client } from "../api/client";
import { useChange } from "../api/queries";
import type { Job, Renaming, Run, Spec, StudyRequest, Tagging, Workspace } from "../api/types";

const typingPauseMilliseconds = 300;
const lossPollMilliseconds = 1000;

/** Asks about what is being typed: after a pause, and one question at a time, since the window cannot abandon a request. */
function useWhileTyping<In, Out>(key: unknown[], body: In, ask: (body: In, signal: AbortSignal) => Promise<Out>) {
  const typed = JSON.stringify(body);
  const [asked, setAsked] = useState(typed);
  const { data, error, isFetching } = useQuery({
    queryKey: [...key, asked],
    queryFn: ({ signal }) => ask(JSON.parse(asked) as In, signal),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  useEffect(() => {
    if (isFetching) return;
    const timer = setTimeout(() => setAsked(typed), typingPauseMilliseconds);
    return () => clearTimeout(timer);
  }, [typed, isFetching]);
  return { data, error, outdated: isFetching || asked !== typed };
}

/** An outline reads a whole corpus, so it is asked for again only when the data has changed, and not after every run. */
export function useOutline(spec: Spec, { corpora, prices, indices, locked }: Workspace) {
  return useWhileTyping(["outline", corpora, prices, indices, locked], spec, (body, signal) => answer(client.POST("/api/runs/outline", { body, signal })));
}

export function useStudy(request: StudyRequest) {
  return useWhileTyping(["study"], request, (body, signal) => answer(client.POST("/api/studies/read", { body, signal })));
}

export function useShippedStudies() {
  return useQuery({ queryKey: ["studies"], queryFn: async () => (await answer(client.GET("/api/studies"))) ?? [], staleTime: Infinity });
}

export function useSubmitStudy() {
  return useChange("jobs", (body: StudyRequest) => answer(client.POST("/api/jobs/study", { body })));
}

export function useResume() {
  return useChange("jobs", (id: number) => answer(client.POST("/api/jobs/resume", { body: { id } })));
}

export function useLosses({ id, state }: Job, curve: number | undefined) {
  return useQuery({
    queryKey: ["losses", id, state, curve],
    queryFn: ({ signal }) => answer(client.POST("/api/jobs/losses", { body: { job: id, curve }, signal })),
    placeholderData: keepPreviousData,
    refetchInterval: state === "running" && lossPollMilliseconds,
  });
}

export const isCurrent = ({ replaced, record }: Run) => !replaced && !record.deleted;

/** Names a run to the server, even after it has lost its name. */
export const referenceOf = (run: Run) => (isCurrent(run) ? run.record.name : `#${run.id}`);

export function useRunFolds(run: Run) {
  const body = { run: referenceOf(run) };
  return useQuery({ queryKey: ["workspace", "folds", run.id], queryFn: () => answer(client.POST("/api/runs/folds", { body })) });
}

export function useDifferences(a: string, b: string) {
  return useQuery({ queryKey: ["workspace", "diff", a, b], queryFn: () => answer(client.POST("/api/runs/diff", { body: { a, b } })) });
}

export function useTag() {
  return useChange("workspace", (body: Tagging) => answer(client.POST("/api/runs/tag", { body })));
}

/** Sends a change that any screen may have to follow, and waits only for the lists of this one. */
function useWideChange<T>(send: (argument: T) => Promise<unknown>) {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: send,
    onSuccess: () => {
      void queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "outline" });
      return Promise.all([["jobs"], ["workspace", "runs"]].map((queryKey) => queries.refetchQueries({ queryKey }, { cancelRefetch: false })));
    },
  });
}

export function useDismiss() {
  return useWideChange((id: number) => answer(client.POST("/api/jobs/dismiss", { body: { id } })));
}

export function useRename() {
  return useWideChange((body: Renaming) => answer(client.POST("/api/runs/rename", { body })));
}

const deletion = (name: string, confirmed: boolean) => answer(client.POST("/api/runs/delete", { body: { names: [name], confirmed } }));

/** Asks what deleting a factor would take with it, or why it cannot be deleted. */
export function useDoomed(name: string) {
  return useQuery({ queryKey: ["doomed", name], queryFn: () => deletion(name, false), gcTime: 0, staleTime: "static" });
}

export function useDelete() {
  return useWideChange((name: string) => deletion(name, true));
}
