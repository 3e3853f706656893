import { useState } from "react";

import type { Spec, Workspace } from "../api/types";
import { Dialog } from "../controls/Dialog";
import { Warning } from "../controls/Notice";
import { t } from "../language";
import { TableView } from "../sheet/TableView";
import { useOutline } from "./queries";
import { Timeline } from "./Timeline";

interface Props {
  spec: Spec;
  workspace: Workspace;
}

/** Reading more texts than this takes seconds, which merely opening the form should not cost. */
const mostReadUnasked = 200_000;

/** Shows the folds that the form's run would have, or why it would be refused. */
export function PlannedFolds({ spec, workspace }: Props) {
  const [asked, setAsked] = useState(false);
  const large = workspace.corpora?.some(({ name, documents }) => documents > mostReadUnasked && [spec.texts, spec.train_texts].includes(name));
  if (asked || !large) return <Outline spec={spec} workspace={workspace} />;
  return (
    <div className="row">
      <button type="button" onClick={() => setAsked(true)}>
        {t("Draw the folds", "画出各折")}
      </button>
      <small>{t("This reads the whole corpus.", "需要读取整个语料库。")}</small>
    </div>
  );
}

function Outline({ spec, workspace }: Props) {
  const { data: folds, error, outdated } = useOutline(spec, workspace);
  const [enlarged, setEnlarged] = useState(false);
  const count = folds?.schedule?.length ?? 0;
  return (
    <section className="planned" aria-label={t("Planned folds", "预计的各折")} aria-busy={outdated}>
      {error && <Warning>{error.message}</Warning>}
      {!error && !folds && <small>{t("Laying out the folds…", "正在划分各折…")}</small>}
      {folds && count === 0 && <small>{t("With these settings the plugin does not train, so there are no folds.", "在此设置下插件无需训练，因此不分折。")}</small>}
      {folds && count > 0 && (
        <>
          <div className="row">
            <small className="grow">
              {t(count === 1 ? "1 fold" : `${count} folds`, `共 ${count} 折`)}
              {spec.grid && t(", as in the first setting", "（以第一个参数组合为准）")}
            </small>
            <button type="button" className="quiet" onClick={() => setEnlarged(true)}>
              {t("Dates and samples…", "日期与样本数…")}
            </button>
          </div>
          <Timeline folds={folds} ticks={5} />
          {enlarged && (
            <Dialog wide title={t("Planned folds", "预计的各折")} onClose={() => setEnlarged(false)}>
              <Timeline folds={folds} ticks={10} />
              <div className="fold-table">
                <TableView table={folds.table} />
              </div>
            </Dialog>
          )}
        </>
      )}
    </section>
  );
}
