import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { answer, client } from "../api/client";
import { Dialog, DialogButtons } from "../controls/Dialog";
import { Checkbox, Input } from "../controls/Field";
import { Failure, Loading } from "../controls/Notice";
import { t } from "../language";
import { TableView } from "../sheet/TableView";
import { useFolderChooser } from "../shell/session";

const title = t("Back up and clean", "备份与清理");

export function CareButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {title}…
      </button>
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <BackupForm />
          <CleanForm />
        </Dialog>
      )}
    </>
  );
}

function BackupForm() {
  const [dir, setDir] = useState("");
  const chooser = useFolderChooser(setDir);
  const backup = useMutation({ mutationFn: () => answer(client.POST("/api/care/backup", { body: { dir: dir.trim() } })) });
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        backup.mutate();
      }}
    >
      <Input
        label={t("Folder for the backup", "备份所在文件夹")}
        help={t("One file, with the data, results and models. Runs go on meanwhile. The command tidings restore makes a new workspace of it.", "数据、结果和模型存为一个文件，运行不受影响。用 tidings restore 可将它恢复为新的工作区。")}
        placeholder="~/Tidings/backups"
        value={dir}
        onChange={setDir}
      />
      {backup.isPending && <Loading>{t("Saving and verifying…", "正在保存并校验…")}</Loading>}
      {backup.data && (
        <p role="status" style={{ overflowWrap: "anywhere" }}>
          {backup.data.summary}
        </p>
      )}
      <Failure message={(backup.error ?? chooser.error)?.message} />
      <DialogButtons>
        {window.runtime && (
          <button type="button" onClick={() => chooser.mutate()}>
            {t("Browse…", "浏览…")}
          </button>
        )}
        <button className="primary" disabled={backup.isPending}>
          {t("Back up", "备份")}
        </button>
      </DialogButtons>
    </form>
  );
}

/** Shows a dry run until the user has cleaned. */
function CleanForm() {
  const [unfinished, setUnfinished] = useState(false);
  const clean = (dry_run: boolean) => answer(client.POST("/api/care/clean", { body: { dry_run, unfinished } }));
  const plan = useQuery({ queryKey: ["cleaning", unfinished], queryFn: () => clean(true), gcTime: 0 });
  const done = useMutation({ mutationFn: () => clean(false) });
  const shown = done.data ?? plan.data;
  return (
    <section className="stack divided">
      {shown && <TableView table={shown.table} />}
      {plan.isPending || done.isPending ? <Loading>{t("Going through the workspace…", "正在检查工作区…")}</Loading> : <p role="status">{shown?.summary}</p>}
      <Checkbox
        label={t("Also remove the work of unfinished runs", "同时删除未完成运行的成果")}
        help={t("They then start afresh.", "它们之后将从头开始。")}
        value={unfinished}
        onChange={(value) => {
          done.reset();
          setUnfinished(value);
        }}
      />
      <Failure message={(done.error ?? plan.error)?.message} />
      <DialogButtons>
        <button disabled={!plan.data?.bytes || done.isPending || done.isSuccess} onClick={() => done.mutate()}>
          {t("Clean", "清理")}
        </button>
      </DialogButtons>
    </section>
  );
}
