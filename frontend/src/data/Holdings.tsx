import type { Workspace } from "../api/types";
import { t } from "../language";
import { count } from "./wording";

/** Says what the workspace holds. */
export function Holdings({ workspace }: { workspace: Workspace }) {
  const { prices, corpora, universes, indices, series } = workspace;
  const extent = prices && [
    t(`${count(prices.stocks)} stocks, ${count(prices.days)} days`, `${count(prices.stocks)} 只股票，${count(prices.days)} 个交易日`),
    t(`${prices.from} to ${prices.to}`, `${prices.from} 至 ${prices.to}`),
  ];
  const groups = [
    { title: t("Prices", "行情"), lines: extent, needed: true },
    { title: t("Texts", "文本"), lines: corpora?.map(({ name, documents }) => `${name} · ${count(documents)}`), needed: true },
    { title: t("Universes", "股票池"), lines: universes },
    { title: t("Indices", "指数"), lines: indices },
    { title: t("Series", "序列"), lines: series },
  ];
  return (
    <dl className="holdings divided" aria-label={t("In this workspace", "工作区内容")}>
      {groups.map(
        ({ title, lines, needed }) =>
          (needed ?? Boolean(lines?.length)) && (
            <div key={title}>
              <dt>{title}</dt>
              {(lines?.length ? lines : [t("None yet", "暂无")]).map((line) => (
                <dd key={line}>{line}</dd>
              ))}
            </div>
          ),
      )}
    </dl>
  );
}
