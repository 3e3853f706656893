import type { Plugin, Spec } from "../api/types";
import { Input, Select } from "../controls/Field";
import { t } from "../language";
import { itemsOf } from "./options";
import { asText, parametersOf } from "./ParameterFields";

/** A sweep as typed: each list is comma-separated. The server reads and checks the values. */
export interface SweepEdits {
  lists?: Record<string, string>;
  /** The values of a cloned sweep, which stand while their list is not edited, since one may hold a comma. */
  cloned?: Spec["grid"];
  choose?: string;
  seeds?: string;
}

export const listOf = (values: unknown[] | null) => (values ?? []).map(asText).join(", ");

export function sweepOptions({ lists = {}, cloned = {}, choose, seeds = "" }: SweepEdits): Pick<Spec, "grid" | "choose" | "seeds"> {
  const grid = Object.entries(lists).map(([key, list]) => [key, cloned[key] && listOf(cloned[key]) === list ? cloned[key] : itemsOf(list)] as const);
  return { seeds: itemsOf(seeds).map(Number), ...(grid.length > 0 && { grid: Object.fromEntries(grid), choose }) };
}

interface Props {
  plugin: Plugin;
  /** The options of a run that may be varied. */
  options: string[];
  edits: SweepEdits;
  onChange: (edits: SweepEdits) => void;
  open: boolean;
}

export function SweepFields({ plugin, options, edits, onChange, open }: Props) {
  const lists = edits.lists ?? {};
  const setList = (key: string, list: string) => onChange({ ...edits, lists: { ...lists, [key]: list } });
  const remove = (key: string) => onChange({ ...edits, lists: Object.fromEntries(Object.entries(lists).filter(([other]) => other !== key)) });
  const parameters = parametersOf(plugin).map(([name]) => (options.includes(name) ? `param:${name}` : name));
  const unused = [...parameters, ...options].filter((key) => !(key in lists));
  return (
    <details className="divided" open={open}>
      <summary>{t("Sweep", "参数扫描")}</summary>
      <div className="stack">
        {Object.entries(lists).map(([key, list]) => (
          <div key={key} className="row axis">
            <Input label={t(`Values of ${key}`, `${key} 的取值`)} placeholder={t("Separated by commas", "用逗号分隔")} required value={list} onChange={(typed) => setList(key, typed)} />
            <button type="button" aria-label={t(`Stop varying ${key}`, `不再扫描 ${key}`)} onClick={() => remove(key)}>
              {t("Remove", "移除")}
            </button>
          </div>
        ))}
        <Select
          label={t("Vary", "扫描对象")}
          help={t("Every combination is run, and counts as a factor tried", "每个组合都会运行，并计入已尝试的因子数")}
          choices={[{ value: "", label: t("Add a parameter or an option…", "添加参数或选项…") }, ...unused.map((value) => ({ value }))]}
          value=""
          onChange={(key) => setList(key, "")}
        />
        <div className="field-pairs">
          <Select
            label={t("Choose a setting", "选择参数组合的时机")}
            choices={[
              { value: "", label: t("In each fold", "每折重新选择") },
              { value: "once", label: t("Once, at the start", "只在开始时选一次") },
            ]}
            value={edits.choose ?? ""}
            onChange={(choose) => onChange({ ...edits, choose })}
          />
          <Input
            label={t("Seeds to average", "取平均的随机种子")}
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
