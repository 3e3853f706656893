import type { Plugin, Spec } from "../api/types";
import { Input, Select } from "../controls/Field";
import { parametersOf } from "./ParameterFields";

/** A sweep as typed: each list is comma-separated. The server reads and checks the values. */
export interface SweepEdits {
  lists?: Record<string, string>;
  choose?: string;
  seeds?: string;
}

const items = (list: string) => list.split(/[,，]/).map((item) => item.trim()).filter(Boolean);

export function sweepOptions({ lists = {}, choose, seeds = "" }: SweepEdits): Pick<Spec, "grid" | "choose" | "seeds"> {
  const grid = Object.entries(lists).map(([key, list]) => [key, items(list)] as const);
  return { seeds: items(seeds).map(Number), ...(grid.length > 0 && { grid: Object.fromEntries(grid), choose }) };
}

interface Props {
  plugin: Plugin;
  /** The options of a run that may be varied. */
  options: string[];
  edits: SweepEdits;
  onChange: (edits: SweepEdits) => void;
}

export function SweepFields({ plugin, options, edits, onChange }: Props) {
  const lists = edits.lists ?? {};
  const setList = (key: string, list: string) => onChange({ ...edits, lists: { ...lists, [key]: list } });
  const remove = (key: string) => onChange({ ...edits, lists: Object.fromEntries(Object.entries(lists).filter(([other]) => other !== key)) });
  const parameters = parametersOf(plugin).map(([name]) => (options.includes(name) ? `param:${name}` : name));
  const unused = [...parameters, ...options].filter((key) => !(key in lists));
  return (
    <details className="divided">
      <summary>Sweep</summary>
      <div className="stack">
        {Object.entries(lists).map(([key, list]) => (
          <div key={key} className="row axis">
            <Input label={`Values of ${key}`} placeholder="Separated by commas" required value={list} onChange={(typed) => setList(key, typed)} />
            <button type="button" aria-label={`Stop varying ${key}`} onClick={() => remove(key)}>
              Remove
            </button>
          </div>
        ))}
        <Select
          label="Vary"
          help="Every combination is run, and counts as a factor tried"
          choices={[{ value: "", label: "Add a parameter or an option…" }, ...unused.map((value) => ({ value }))]}
          value=""
          onChange={(key) => setList(key, "")}
        />
        <div className="field-pairs">
          <Select
            label="Choose a setting"
            choices={[
              { value: "", label: "In each fold" },
              { value: "once", label: "Once, at the start" },
            ]}
            value={edits.choose ?? ""}
            onChange={(choose) => onChange({ ...edits, choose })}
          />
          <Input
            label="Seeds to average"
            placeholder="1, 2, 3"
            pattern="\s*\d+(\s*,\s*\d+)*\s*"
            value={edits.seeds ?? ""}
            onChange={(seeds) => onChange({ ...edits, seeds })}
          />
        </div>
      </div>
    </details>
  );
}
