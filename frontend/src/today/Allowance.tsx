import { useState } from "react";

import { Checkbox, Input } from "../controls/Field";
import { number } from "../factors/terms";
import { t } from "../language";

/** Holds what an update may do beyond scoring new text. */
export function useAllowance() {
  const [minutes, setMinutes] = useState("");
  const [refit, setRefit] = useState(false);
  const [strict, setStrict] = useState(false);
  return {
    minutes: { value: minutes, onChange: setMinutes },
    refit: { value: refit, onChange: setRefit },
    strict: { value: strict, onChange: setStrict },
    request: { train_minutes: number(minutes), refit, strict },
    /** Refitting is asked for once, not for every later list. */
    spend: () => setRefit(false),
  };
}

/** Each field shows its flag, since messages name those. */
export function AllowanceFields({ allowance }: { allowance: ReturnType<typeof useAllowance> }) {
  return (
    <details className="divided">
      <summary>{t("Training and checks", "训练与检查")}</summary>
      <div className="stack">
        <Input label={t("Minutes to train a new fold", "新一折的训练时限（分钟）")} help="--train-minutes" type="number" min={0} placeholder="10" {...allowance.minutes} />
        <Checkbox label={t("Make all models again", "重新训练全部模型")} help="--refit" {...allowance.refit} />
        <Checkbox label={t("Refuse stale or partial data", "数据过期或不全时不发布")} help="--strict" {...allowance.strict} />
      </div>
    </details>
  );
}
