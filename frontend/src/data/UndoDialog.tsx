import { Confirm } from "../controls/Dialog";
import { Loading } from "../controls/Notice";
import { t } from "../language";
import { useUndo, useUndoEffects } from "./queries";

interface Props {
  id: number;
  /** Tells the import from the others. */
  about: string;
  onClose: () => void;
}

/** Says what undoing an import would affect, and asks. */
export function UndoDialog({ id, about, onClose }: Props) {
  const trial = useUndoEffects(id);
  const undo = useUndo();
  return (
    <Confirm
      title={t(`Undo import ${id}?`, `撤销第 ${id} 次导入？`)}
      action={t("Undo the import", "撤销导入")}
      busy={!trial.data || undo.isPending}
      error={(trial.error ?? undo.error)?.message}
      onConfirm={() => undo.mutate(id, { onSuccess: onClose })}
      onClose={onClose}
    >
      <p className="muted">{about}</p>
      {trial.isPending && <Loading>{t("Working out what it affects…", "正在计算影响范围…")}</Loading>}
      {trial.data?.effects?.map((effect) => <p key={effect}>{effect}</p>)}
      {trial.data && <p className="muted">{t("Only importing the files again brings it back.", "只能通过重新导入文件来恢复。")}</p>}
    </Confirm>
  );
}
