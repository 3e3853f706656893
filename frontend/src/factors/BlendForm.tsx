import { useState } from "react";

import { useBlend } from "../api/queries";
import { Input } from "../controls/Field";
import { Failure } from "../controls/Notice";
import { t } from "../language";
import { freeName } from "../runs/options";

/** Stores the blend of the ticked factors as a factor of its own. */
export function BlendForm({ members, taken }: { members: string[]; taken: string[] }) {
  const [name, setName] = useState("");
  const [weights, setWeights] = useState<ReadonlyMap<string, string>>(new Map());
  const blend = useBlend();
  const proposed = freeName("blend", taken);
  const submit = () =>
    blend.mutate(
      { name: name || proposed, factors: members, weights: members.map((member) => Number(weights.get(member) || 1)) },
      { onSuccess: () => setName("") },
    );
  return (
    <details className="divided">
      <summary>{t("Blend the ticked factors", "合成已选因子")}</summary>
      <div className="stack">
        {members.map((member) => (
          <Input
            key={member}
            label={t(`Weight of ${member}`, `${member} 的权重`)}
            type="number"
            step="any"
            placeholder="1"
            value={weights.get(member) ?? ""}
            onChange={(weight) => setWeights(new Map([...weights, [member, weight]]))}
          />
        ))}
        <Input label={t("Name of the blend", "合成因子名称")} help={taken.includes(name) ? t("This replaces the factor of that name", "将覆盖同名因子") : undefined} placeholder={proposed} value={name} onChange={setName} />
        <button disabled={members.length < 2 || blend.isPending} onClick={submit}>
          {taken.includes(name) ? t("Replace with the blend", "合成并覆盖") : t("Blend", "合成")}
        </button>
        <Failure message={blend.error?.message} />
      </div>
    </details>
  );
}
