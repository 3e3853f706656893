import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useLayoutEffect, useState } from "react";

import { answer, client } from "../api/client";
import type { Appearance, CreateRequest, SessionState, Switch } from "../api/types";
import { rising, setRising } from "../rising";
import { languageTag, showTheme } from "./appearance";
import { reloadOn, type Screen } from "./navigation";

const stampPollMilliseconds = 2000;

export const workspaceHeader = "Tidings-Workspace";

/** Ties this page's requests to the workspace that it shows. */
export function startSession({ id = "none" }: SessionState) {
  client.use({
    onRequest({ request }) {
      if (!request.headers.has(workspaceHeader)) request.headers.set(workspaceHeader, id);
    },
  });
}

export function folderName(dir: string): string {
  return dir.split(/[/\\]/).findLast(Boolean) ?? dir;
}

export type Session = ReturnType<typeof useSession>;

/** Holds the preferences. The page keeps the workspace that it started on, whatever other pages open. */
export function useSession(initial: SessionState, screen: Screen | undefined) {
  const [state, setState] = useState(initial);
  const keep = ({ appearance, recent }: SessionState) => setState({ ...initial, appearance, recent });
  const scope = { id: "preferences" }; // changes are saved in order
  const save = useMutation({
    scope,
    mutationFn: (body: Appearance) => answer(client.POST("/api/session/appearance", { body })),
    onSuccess: (saved) => {
      showTheme(saved.appearance.theme);
      if (languageTag(saved.appearance.language) === document.documentElement.lang) keep(saved);
      else reloadOn(screen);
    },
  });
  const forget = useMutation({ scope, mutationFn: (dir: string) => answer(client.POST("/api/session/forget", { body: { dir } })), onSuccess: keep });
  const appearance = save.isPending ? save.variables : state.appearance;
  return {
    ...state,
    appearance,
    recent: state.recent ?? [],
    change: (change: Partial<Appearance>) => save.mutate({ ...appearance, ...change }),
    forget: forget.mutate,
    error: save.error ?? forget.error,
  };
}

/** Settles the colour of a gain before any screen asks for a sheet, and has the sheets drawn again when it changes. */
export function useRising(chosen: Appearance["rising"], market: string | undefined) {
  const queries = useQueryClient();
  const color = chosen === "market" ? (market === "us" ? "green" : "red") : chosen;
  useLayoutEffect(() => {
    if (color === rising) return;
    setRising(color);
    void queries.invalidateQueries();
  }, [color, queries]);
}

/** Reads the workspace again when it has been written to since the stamp that is shown, as by the command line. */
export function useOutsideChanges(shown: string | undefined, enabled: boolean) {
  const queries = useQueryClient();
  useQuery({
    queryKey: ["stamp", shown],
    queryFn: async () => {
      const stamp = await answer(client.GET("/api/stamp"));
      if (stamp !== shown) await queries.invalidateQueries({ queryKey: ["workspace"] }, { cancelRefetch: false });
      return stamp;
    },
    initialData: shown,
    staleTime: stampPollMilliseconds,
    refetchInterval: stampPollMilliseconds,
    enabled: enabled && shown !== undefined,
  });
}

export type Destination = { kind: "demo" } | { kind: "open"; dir: string } | ({ kind: "create" } & CreateRequest);

function request(to: Destination, stop_runs: boolean): Promise<Switch> {
  switch (to.kind) {
    case "demo":
      return answer(client.POST("/api/session/demo", { body: { stop_runs } }));
    case "open":
      return answer(client.POST("/api/session/open", { body: { stop_runs, dir: to.dir } }));
    case "create":
      return answer(client.POST("/api/session/create", { body: { stop_runs, parent: to.parent, name: to.name } }));
  }
}

export type Switcher = ReturnType<typeof useSwitcher>;

/** Leaves for another workspace. An outcome that is busy waits for the user's word, and one with jobs for those. */
export function useSwitcher() {
  const trip = useMutation({
    mutationFn: ({ to, stopRuns }: { to: Destination; stopRuns: boolean }) => request(to, stopRuns),
    onSuccess: ({ busy, awaited }, { to }) => {
      if (!busy && !awaited) reloadOn(to.kind === "create" ? "data" : undefined);
    },
  });
  const leaving = trip.isPending || (trip.isSuccess && !trip.data.busy);
  return {
    to: trip.variables?.to,
    leaving,
    outcome: trip.data,
    error: trip.error,
    reset: trip.reset,
    go: (to: Destination, stopRuns = false) => {
      if (!leaving) trip.mutate({ to, stopRuns });
    },
  };
}

/** Asks for a folder in the window's own dialog. */
export function useFolderChooser(onChoice: (dir: string) => void) {
  return useMutation({
    mutationFn: () => answer(client.POST("/api/session/choose", { body: {} })),
    onSuccess: ({ dir }) => {
      if (dir) onChoice(dir);
    },
  });
}
