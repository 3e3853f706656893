import { type SubmitEvent, useState } from "react";

import type { CompareRequest } from "../api/types";
import { Confirm, Dialog, DialogButtons } from "../controls/Dialog";
import { Input, Select } from "../controls/Field";
import { Failure, Warning } from "../controls/Notice";
import { t } from "../language";
import { useDeleteComparison, useSaveComparison, useSavedComparisons } from "./comparisons";
import { fieldsOf, testOptions } from "./terms";

interface Props {
  current: CompareRequest;
  /** The factors that the workspace has now. */
  known: string[];
  onOpen: (request: CompareRequest) => void;
}

const essence = (factors: string[], request: CompareRequest) => JSON.stringify([factors.toSorted(), testOptions(fieldsOf(request))]);

/** Opens, saves and deletes named choices of factors and settings. The name shows for as long as the screen matches it. */
export function SavedComparisons({ current, known, onOpen }: Props) {
  const { data: saved = [], error } = useSavedComparisons();
  const [last, setLast] = useState("");
  const [asking, setAsking] = useState<"save" | "delete">();
  const remove = useDeleteComparison();
  const present = ({ factors }: CompareRequest) => (factors ?? []).filter((name) => known.includes(name));
  const matching = saved.filter(({ request }) => essence(present(request), request) === essence(present(current), current));
  const shown = matching.find(({ name }) => name === last) ?? matching[0];
  const gone = shown?.request.factors?.filter((name) => !known.includes(name)).join(", ");
  const open = (name: string) => {
    const chosen = saved.find((comparison) => comparison.name === name);
    setLast(name);
    if (chosen) onOpen(chosen.request);
  };
  const close = () => setAsking(undefined);
  const choices = [...(shown ? [] : [{ value: "", label: t("Not saved", "未保存") }]), ...saved.map(({ name }) => ({ value: name }))];
  return (
    <>
      <div className="saved-comparison">
        <Select label={t("Saved comparison", "已存对比")} choices={choices} value={shown?.name ?? ""} onChange={open} />
        <button className="quiet" disabled={!current.factors?.length} onClick={() => setAsking(shown ? "delete" : "save")}>
          {shown ? t("Delete…", "删除…") : t("Save…", "保存…")}
        </button>
      </div>
      <Failure message={error?.message} />
      {gone && <Warning>{t(`It also named ${gone}, since deleted.`, `其中的 ${gone} 已被删除。`)}</Warning>}
      {asking === "save" && <SaveDialog request={current} proposed={last} taken={saved.map(({ name }) => name)} onSaved={setLast} onClose={close} />}
      {asking === "delete" && shown && (
        <Confirm
          title={t(`Delete the comparison “${shown.name}”?`, `删除对比“${shown.name}”？`)}
          action={t("Delete", "删除")}
          busy={remove.isPending}
          error={remove.error?.message}
          onConfirm={() => remove.mutate(shown.name, { onSuccess: close })}
          onClose={close}
        >
          <p>{t("Its factors stay.", "其中的因子不受影响。")}</p>
        </Confirm>
      )}
    </>
  );
}

interface SaveProps {
  request: CompareRequest;
  proposed: string;
  taken: string[];
  onSaved: (name: string) => void;
  onClose: () => void;
}

function SaveDialog({ request, proposed, taken, onSaved, onClose }: SaveProps) {
  const [name, setName] = useState(proposed);
  const save = useSaveComparison();
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    onSaved(name);
    save.mutate({ name, request }, { onSuccess: onClose });
  };
  return (
    <Dialog title={t("Save this comparison", "保存此对比")} onClose={onClose}>
      <form className="stack" onSubmit={submit}>
        <Input label={t("Name of the comparison", "对比名称")} help={t("The factors and settings are kept; the figures follow the data.", "保存因子与设置；结果随数据更新。")} value={name} onChange={setName} />
        <Failure message={save.error?.message} />
        <DialogButtons>
          <button className="primary" disabled={name.trim() === "" || save.isPending}>
            {taken.includes(name) && !save.isPending ? t("Replace", "覆盖") : t("Save", "保存")}
          </button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}
