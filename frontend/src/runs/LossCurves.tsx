import { useState } from "react";

import { useWorkspace } from "../api/queries";
import type { Job, LossCurve } from "../api/types";
import { Select } from "../controls/Field";
import { Failure } from "../controls/Notice";
import { t } from "../language";
import { ChartCard } from "../sheet/ChartCard";
import { LinkedCharts } from "../sheet/LinkedCharts";
import { useLosses } from "./queries";

/** Open while the job runs, until the user decides. Closed, it asks the server nothing. */
export function LossCurves({ job }: { job: Job }) {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? job.state === "running";
  return (
    <details className="losses" open={open}>
      <summary
        className="muted"
        onClick={(event) => {
          event.preventDefault();
          setChosen(!open);
        }}
      >
        {t("Loss curves", "损失曲线")}
      </summary>
      {open && <Curve job={job} />}
    </details>
  );
}

function Curve({ job }: { job: Job }) {
  const [curve, setCurve] = useState<number>();
  const { data, error } = useLosses(job, curve);
  const synthetic = useWorkspace().data?.synthetic ?? false;
  if (!data) return <Failure message={error?.message} />;
  return (
    <div>
      <Select
        label={t("Curves of", "曲线所属")}
        choices={[{ value: "", label: t("The latest fit", "最近一次训练") }, ...(data.curves ?? []).map((one, i) => ({ value: String(i + 1), label: nameOf(one) }))]}
        value={curve?.toString() ?? ""}
        onChange={(value) => setCurve(value ? Number(value) : undefined)}
      />
      <LinkedCharts>
        <ChartCard chart={data.chart} synthetic={synthetic} outdated={false} />
      </LinkedCharts>
    </div>
  );
}

function nameOf({ run, setting, fold, fit }: LossCurve): string {
  const parts = [run, setting && t(`setting ${setting}`, `参数组合 ${setting}`), fold && t(`fold ${fold}`, `第 ${fold} 折`), (fit > 1 || !fold) && t(`fit ${fit}`, `第 ${fit} 次训练`)];
  return parts.filter(Boolean).join(" · ");
}
