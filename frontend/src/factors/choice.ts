import { useState } from "react";

import type { Factor, Workspace } from "../api/types";
import { t } from "../language";

/** As many lines as a chart shows clearly. */
const chosenByDefault = 8;

export function factorNames({ factors, controls }: Workspace): string[] {
  return [...(factors ?? []), ...(controls ?? [])].map(({ name }) => name);
}

export function newest({ factors }: Workspace): string[] {
  const started = ({ run }: Factor) => (run ? Date.parse(run.started) : 0);
  return (factors ?? []).toSorted((a, b) => started(b) - started(a)).map(({ name }) => name);
}

/** Holds which factors to compare. Only the user's own ticks are stored, so a new factor joins at once. */
export function useTicks(workspace: Workspace) {
  const [ticks, setTicks] = useState<ReadonlyMap<string, boolean>>(new Map());
  const usual = newest(workspace).slice(0, chosenByDefault);
  return {
    tickOnly: (names: string[]) => setTicks(new Map(factorNames(workspace).map((name) => [name, names.includes(name)]))),
    chosen: factorNames(workspace).filter((name) => ticks.get(name) ?? usual.includes(name)),
    tick: (names: string[], on: boolean) => setTicks(new Map([...ticks, ...names.map((name) => [name, on] as const)])),
  };
}

/** Holds one factor, at first the newest, as the props of its field. */
export function useFactor(workspace: Workspace) {
  const [picked, onChange] = useState<string>();
  const choices = factorNames(workspace).map((value) => ({ value }));
  return { label: t("Factor", "因子"), value: choices.find(({ value }) => value === picked)?.value ?? newest(workspace)[0] ?? "", onChange, choices };
}
