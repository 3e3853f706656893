import { type ReactNode, useState } from "react";

import type { Run } from "../api/types";
import { Confirm, Dialog, DialogButtons } from "../controls/Dialog";
import { Input, Select } from "../controls/Field";
import { Failure, Loading } from "../controls/Notice";
import { t } from "../language";
import { TableView } from "../sheet/TableView";
import { itemsOf } from "./options";
import { isCurrent, referenceOf, useDelete, useDifferences, useDoomed, useRename, useTag } from "./queries";

interface Props {
  run: Run;
  onClose: () => void;
}

interface FormProps {
  title: string;
  action: string;
  change: { isPending: boolean; error: Error | null };
  onSubmit: () => void;
  onClose: () => void;
  children: ReactNode;
}

function FormDialog({ title, action, change, onSubmit, onClose, children }: FormProps) {
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        {children}
        <Failure message={change.error?.message} />
        <DialogButtons>
          <button type="button" onClick={onClose}>
            {t("Cancel", "取消")}
          </button>
          <button className="primary" disabled={change.isPending}>
            {action}
          </button>
        </DialogButtons>
      </form>
    </Dialog>
  );
}

export function RenameDialog({ run, onClose }: Props) {
  const [from] = useState(run.record.name);
  const [typed, setTyped] = useState(from);
  const rename = useRename();
  const submit = () => (typed.trim() === from ? onClose() : rename.mutate({ from, to: typed.trim() }, { onSuccess: onClose }));
  return (
    <FormDialog title={t(`Rename “${from}”`, `重命名“${from}”`)} action={t("Rename", "重命名")} change={rename} onSubmit={submit} onClose={onClose}>
      <Input
        label={t("New name", "新名称")}
        help={t("Its seeds, settings, blends, saved comparisons and issued lists follow.", "它的随机种子、参数组合、合成因子、已保存的比较和已发布的名单会同步更新。")}
        required
        value={typed}
        onChange={setTyped}
      />
    </FormDialog>
  );
}

export function TagsDialog({ run: { record, tags }, onClose }: Props) {
  const [typed, setTyped] = useState(tags?.join(", ") ?? "");
  const tag = useTag();
  const submit = () => tag.mutate({ name: record.name, remove: tags, add: itemsOf(typed) }, { onSuccess: onClose });
  return (
    <FormDialog title={t(`Tags of “${record.name}”`, `“${record.name}”的标记`)} action={t("Save", "保存")} change={tag} onSubmit={submit} onClose={onClose}>
      <Input label={t("Tags", "标记")} help={t("Separated by commas", "用逗号分隔")} value={typed} onChange={setTyped} />
    </FormDialog>
  );
}

export function DeleteDialog({ run: { record, account }, onClose }: Props) {
  const doomed = useDoomed(record.name);
  const remove = useDelete();
  const parts = (doomed.data?.names?.length ?? 1) - 1;
  return (
    <Confirm
      title={t(`Delete “${record.name}”?`, `删除“${record.name}”？`)}
      action={t("Delete", "删除")}
      busy={!doomed.data || remove.isPending}
      error={(doomed.error ?? remove.error)?.message}
      onConfirm={() => remove.mutate(record.name, { onSuccess: onClose })}
      onClose={onClose}
    >
      <p>
        {t("Its values and tags will be deleted.", "它的因子值和标记将被删除。")}{" "}
        {parts > 0 && t(`So will its ${parts} seeds and settings.`, `它的 ${parts} 个随机种子和参数组合也一并删除。`)}{" "}
        {account ? t("Its record and trained models stay.", "运行记录和已训练的模型会保留。") : t("Only importing its file again brings it back.", "只能通过重新导入文件来恢复。")}
      </p>
      <p className="muted">{t("It still counts among the variants tried, so deleting it makes no verdict easier.", "它仍计入已尝试的方案数，删除不会放宽显著性判定。")}</p>
    </Confirm>
  );
}

export function DifferencesDialog({ run, runs, onClose }: Props & { runs: Run[] }) {
  const others = runs.filter((other) => other.account && other.id !== run.id);
  const nearest = others.find(({ record }) => record.plugin === run.record.plugin) ?? others[0];
  const [other, setOther] = useState(nearest && referenceOf(nearest));
  return (
    <Dialog wide title={t(`“${run.record.name}” against another run`, `“${run.record.name}”与其他运行的差异`)} onClose={onClose}>
      {other === undefined ? (
        <p className="muted">{t("There is no other run yet. Clone this one, and change something.", "还没有其他运行。可以克隆这一个，再修改设置。")}</p>
      ) : (
        <>
          <Select
            label={t("Other run", "另一个运行")}
            choices={others.map((one) => ({ value: referenceOf(one), label: isCurrent(one) ? one.record.name : `${referenceOf(one)} ${one.record.name}` }))}
            value={other}
            onChange={setOther}
          />
          <Differences a={referenceOf(run)} b={other} />
        </>
      )}
    </Dialog>
  );
}

function Differences({ a, b }: { a: string; b: string }) {
  const { data, error } = useDifferences(a, b);
  if (error) return <Failure message={error.message} />;
  return data ? <TableView table={data} /> : <Loading>{t("Reading the records…", "正在读取记录…")}</Loading>;
}
