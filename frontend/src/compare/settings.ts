import { useEffect, useState } from "react";

import type { CompareRequest, Factor, Workspace } from "../api/types";

/** As many factors as the charts have colours. */
const chosenByDefault = 8;
const typingPauseMilliseconds = 400;

export type Settings = ReturnType<typeof useSettings>;

/** Holds what to compare. Only the user's own ticks are stored, so a new factor joins at once. */
export function useSettings({ factors: available, defaults }: Workspace) {
  const [ticks, setTicks] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [horizon, setHorizon] = useState(String(defaults.horizon));
  const [universe, setUniverse] = useState(defaults.universe);
  const [raw, setRaw] = useState(false);

  const factors = choose(available ?? [], ticks);
  const tick = (names: string[], on: boolean) => setTicks(new Map([...ticks, ...names.map((name) => [name, on] as const)]));
  const request: CompareRequest = { factors, horizon: Number(useSettled(horizon)), universe, raw };
  return { factors, tick, horizon, setHorizon, universe, setUniverse, raw, setRaw, request };
}

function choose(available: Factor[], ticks: ReadonlyMap<string, boolean>): string[] {
  const started = ({ run }: Factor) => (run ? Date.parse(run.started) : 0);
  const newest = available.toSorted((a, b) => started(b) - started(a)).slice(0, chosenByDefault);
  return available.filter((factor) => ticks.get(factor.name) ?? newest.includes(factor)).map(({ name }) => name);
}

/** Follows a text once the user has stopped typing it. */
function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), typingPauseMilliseconds);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
