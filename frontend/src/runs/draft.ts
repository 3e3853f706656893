import type { Spec } from "../api/types";
import type { Model } from "./ModelFields";
import type { Options } from "./options";
import { asText } from "./ParameterFields";
import { listOf, type SweepEdits } from "./SweepFields";

/** What the form of a run holds. */
export interface Draft {
  model: Model;
  options: Options;
  sweep: SweepEdits;
}

/** Returns the draft that asks for a spec again, under another name. */
export function draftOf({ plugin, preset, device, params = {}, grid, choose, seeds, ...options }: Spec, name: string): Draft {
  const texts = <T>(values: Record<string, T>, write: (value: T) => string) => Object.fromEntries(Object.entries(values).map(([key, value]) => [key, write(value)]));
  return {
    model: { plugin, preset, device: device === "auto" ? undefined : device, params: texts(params, asText) },
    options: { ...options, name },
    sweep: { lists: texts(grid ?? {}, listOf), cloned: grid, choose: choose === "once" ? choose : undefined, seeds: seeds?.join(", ") },
  };
}
