import { useState } from "react";

import type { Classifier, Verdict } from "../api/types";
import { Select } from "../controls/Field";
import { Failure, Loading, Warning } from "../controls/Notice";
import { t } from "../language";
import { useClassify, useCorrect, useReview } from "./queries";

const pageSize = 25;

const parts = [
  { value: "", label: t("All but the test texts", "测试集以外的全部") },
  { value: "train", label: t("Training", "训练集") },
  { value: "validation", label: t("Validation", "验证集") },
  { value: "unlabelled", label: t("Unlabelled", "无标签") },
  { value: "test", label: t("Test", "测试集") },
];

const orders = [
  { value: "uncertain", label: t("Least certain first", "最不确定的在前") },
  { value: "mistakes", label: t("Most confident mistakes first", "置信度最高的错判在前") },
];

export function LabelReview({ classifier, training }: { classifier: Classifier; training: boolean }) {
  const [page, setPage] = useState({ part: "", order: "uncertain", offset: 0 });
  const review = useReview({ ...page, classifier: classifier.name, limit: pageSize }, classifier);
  const retrain = useClassify();
  const correct = useCorrect();
  const { total = 0, texts, note } = review.data ?? {};
  const [start, end, count] = [page.offset + 1, Math.min(page.offset + pageSize, total), total.toLocaleString("en")];
  return (
    <section className="stack review" aria-label={t("Review of labels", "标签复核")}>
      <div className="row controls">
        <Select label={t("Texts", "文本")} choices={parts} value={page.part} onChange={(part) => setPage({ ...page, part, offset: 0 })} />
        <Select label={t("Order", "排序")} choices={orders} value={page.order} onChange={(order) => setPage({ ...page, order, offset: 0 })} />
        <button disabled={page.offset === 0} onClick={() => setPage({ ...page, offset: page.offset - pageSize })}>
          {t("Previous", "上一页")}
        </button>
        <button disabled={end >= total} onClick={() => setPage({ ...page, offset: end })}>
          {t("Next", "下一页")}
        </button>
        <span className="grow muted">{total > 0 && t(`${start} to ${end} of ${count}`, `第 ${start} 至 ${end} 篇，共 ${count} 篇`)}</span>
        <button className="primary" disabled={training || retrain.isPending || correct.isPending} onClick={() => retrain.mutate(classifier.spec)}>
          {t("Retrain", "重新训练")}
        </button>
      </div>
      <Failure message={(review.error ?? correct.error ?? retrain.error)?.message} />
      {review.isPending && <Loading>{t("Reading the texts…", "正在读取文本…")}</Loading>}
      {note && (page.part === "test" ? <Warning>{note}</Warning> : <p className="muted">{note}</p>)}
      {review.data && total === 0 && <p>{t("There are no such texts.", "没有这类文本。")}</p>}
      {texts?.map((verdict) => (
        <VerdictCard
          key={verdict.document}
          verdict={verdict}
          classes={classifier.classes ?? []}
          onLabel={(label) => correct.mutate({ classifier: classifier.name, document: verdict.document, label })}
        />
      ))}
    </section>
  );
}

/** Pressing the chosen label again withdraws it. */
function VerdictCard({ verdict, classes, onLabel }: { verdict: Verdict; classes: string[]; onLabel: (label: string) => void }) {
  const { text, part, source, label, corrected, predicted, confidence } = verdict;
  const answer = confidence === null ? t("no opinion", "未给出判断") : `${t("predicted", "预测为")} ${predicted} (${confidence.toFixed(2)})`;
  const side = t(part, parts.find(({ value }) => value === part)?.label ?? part);
  const imported = label ? t(`imported as ${label}`, `导入的标签为 ${label}`) : t("no imported label", "没有导入的标签");
  return (
    <article className="card row verdict">
      <div className="grow">
        <p>{text}</p>
        <small>{[side, source, imported, answer].filter(Boolean).join(" · ")}</small>
      </div>
      {corrected && <span className="badge">{corrected === label ? t("confirmed", "已确认") : t("corrected", "已更正")}</span>}
      <div className="row" role="group" aria-label={t("Your label", "你的标签")}>
        {classes.map((name) => (
          <button key={name} aria-pressed={name === corrected} onClick={() => onLabel(name === corrected ? "" : name)}>
            {name}
          </button>
        ))}
      </div>
    </article>
  );
}
