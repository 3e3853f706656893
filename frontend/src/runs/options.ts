import type { Job, Spec } from "../api/types";

/** The options of a run that the user has filled in. The rest take the server's defaults. */
export type Options = Partial<Spec>;

type KeyOf<O, T> = { [K in keyof O]-?: NonNullable<O[K]> extends T ? K : never }[keyof O];

export type Binder = ReturnType<typeof bindOptions<Options>>;

/** Gives the props that tie a field to one option. */
export function bindOptions<O>(options: O, onChange: (options: O) => void) {
  return {
    text: (key: KeyOf<O, string>) => ({
      value: (options[key] as string | undefined) ?? "",
      onChange: (text: string) => onChange({ ...options, [key]: text }),
    }),
    count: (key: KeyOf<O, number>, min = 1) => ({
      type: "number",
      min,
      value: options[key]?.toString() ?? "",
      onChange: (text: string) => onChange({ ...options, [key]: text === "" ? undefined : Number(text) }),
    }),
  };
}

/** Splits what was typed at its commas. */
export const itemsOf = (list: string) => list.split(/[,，]/).map((item) => item.trim()).filter(Boolean);

/** Names the factors that a job or a study makes. */
export function factorsOf({ spec, study, classifier }: Partial<Job>): string[] {
  if (study) return [...(study.runs ?? []).map(({ name, plugin }) => name ?? plugin), ...(study.blends ?? []).map(({ name }) => name)];
  return spec?.name && !classifier ? [spec.name] : [];
}

/** Returns the wanted name, or the first of name-2, name-3… that is not taken. */
export function freeName(wanted: string, taken: readonly (string | undefined)[]): string {
  let name = wanted;
  for (let n = 2; taken.includes(name); n++) name = `${wanted}-${n}`;
  return name;
}
