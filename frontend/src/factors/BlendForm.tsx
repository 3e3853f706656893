import { useState } from "react";

import { useBlend } from "../api/queries";
import { Input } from "../controls/Field";
import { Failure } from "../controls/Notice";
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
      <summary>Blend the ticked factors</summary>
      <div className="stack">
        {members.map((member) => (
          <Input
            key={member}
            label={`Weight of ${member}`}
            type="number"
            step="any"
            placeholder="1"
            value={weights.get(member) ?? ""}
            onChange={(weight) => setWeights(new Map([...weights, [member, weight]]))}
          />
        ))}
        <Input label="Name of the blend" help={taken.includes(name) ? "This replaces the factor of that name" : undefined} placeholder={proposed} value={name} onChange={setName} />
        <button disabled={members.length < 2 || blend.isPending} onClick={submit}>
          {taken.includes(name) ? "Replace with the blend" : "Blend"}
        </button>
        <Failure message={blend.error?.message} />
      </div>
    </details>
  );
}
