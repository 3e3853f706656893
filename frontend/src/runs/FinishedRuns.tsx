import { useState } from "react";

import { useRuns } from "../api/queries";
import type { Spec } from "../api/types";
import { Checkbox, Input, Select } from "../controls/Field";
import { Failure, Loading } from "../controls/Notice";
import type { View } from "../inspect/Inspector";
import { t } from "../language";
import { FinishedRun } from "./FinishedRun";
import { isCurrent } from "./queries";

interface Props {
  onInspect: (name: string, view: View) => void;
  onClone: (spec: Spec) => void;
}

/** Lists the runs, blends and imported factors, newest first. */
export function FinishedRuns({ onInspect, onClone }: Props) {
  const { data: runs = [], error, isPending } = useRuns();
  const [words, setWords] = useState("");
  const [chosenTag, setTag] = useState("");
  const [withFormer, setWithFormer] = useState(false);
  const tags = [...new Set(runs.flatMap((run) => run.tags ?? []))].toSorted();
  const tag = tags.includes(chosenTag) ? chosenTag : "";
  const listed = runs.filter((run) => withFormer || isCurrent(run));
  const shown = listed.filter(({ record, tags }) => (!tag || tags?.includes(tag)) && `${record.name} ${record.plugin}`.toLowerCase().includes(words.trim().toLowerCase()));
  const title = t("Finished runs", "已完成的运行");
  return (
    <section className="stack finished" aria-label={title}>
      <h1>{title}</h1>
      {isPending && <Loading>{t("Reading the records…", "正在读取记录…")}</Loading>}
      <Failure message={error?.message} />
      {runs.length > 0 && (
        <div className="row filters">
          <Input label={t("Find a run", "查找运行")} type="search" value={words} onChange={setWords} />
          <Select label={t("With the tag", "按标记筛选")} choices={[{ value: "", label: t("Any", "不限") }, ...tags.map((value) => ({ value }))]} value={tag} onChange={setTag} />
          <Checkbox label={t("Show replaced and deleted", "显示已替换和已删除的")} value={withFormer} onChange={setWithFormer} />
        </div>
      )}
      {!isPending && !error && shown.length === 0 && <p className="muted">{listed.length > 0 ? t("No run matches.", "没有符合条件的运行。") : t("None yet.", "暂无。")}</p>}
      {shown.map((run) => (
        <FinishedRun key={run.id || `/${run.record.name}`} run={run} runs={runs} onInspect={(view) => onInspect(run.record.name, view)} onClone={onClone} />
      ))}
    </section>
  );
}
