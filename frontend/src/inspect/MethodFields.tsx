import type { Plugin } from "../api/types";
import { Select } from "../controls/Field";
import { t } from "../language";
import { type Edits, ParameterFields } from "../runs/ParameterFields";

export interface Approach {
  method: string;
  params: Edits;
}

export function MethodFields({ plugin, value, onChange }: { plugin: Plugin | undefined; value: Approach; onChange: (approach: Approach) => void }) {
  const methods = plugin?.methods ?? [];
  const chosen = methods.find(({ name }) => name === value.method);
  return (
    <>
      <Select
        label={t("Method", "方法")}
        help={chosen?.summary}
        choices={[{ value: "", label: t("The plugin's usual one", "插件默认") }, ...methods.map(({ name }) => ({ value: name }))]}
        value={value.method}
        onChange={(method) => onChange({ method, params: {} })}
      />
      {chosen && <ParameterFields plugin={chosen} preset={null} edits={value.params} onChange={(params) => onChange({ ...value, params })} />}
    </>
  );
}
