import { useState } from "react";

import type { FoundText, Fragment, SearchRequest, SearchResult, Workspace } from "../api/types";
import { Input, Select } from "../controls/Field";
import { Empty, Failure, Loading } from "../controls/Notice";
import { useSettled } from "../controls/settled";
import { useOpenLink } from "../drill/Drill";
import { t } from "../language";
import { useSearch } from "./queries";
import { count } from "./wording";

const pageLength = 50;

export function SearchView({ workspace, onImport }: { workspace: Workspace; onImport: () => void }) {
  if (workspace.corpora?.length) return <Search corpora={workspace.corpora.map(({ name }) => name)} />;
  return (
    <Empty title={t("There are no texts to search yet", "还没有可搜索的文本")}>
      <p>{t("Import news, reports or posts, and find them here by word, stock and date.", "导入新闻、研报或帖子后，可在此按关键词、股票和日期查找。")}</p>
      <button className="primary" onClick={onImport}>
        {t("Import texts", "导入文本")}
      </button>
    </Empty>
  );
}

function Search({ corpora }: { corpora: string[] }) {
  const [terms, setTerms] = useState<SearchRequest>({});
  const [settled, settle] = useSettled(terms);
  const [page, setPage] = useState({ of: settled, offset: 0 });
  const found = useSearch({ ...settled, offset: page.of === settled ? page.offset : 0, limit: pageLength });
  const field = (name: "words" | "stock" | "corpus" | "from" | "to") => ({
    value: terms[name] ?? "",
    onChange: (value: string) => setTerms({ ...terms, [name]: value }),
  });
  const busy = settled !== terms || found.isPlaceholderData;
  return (
    <div className="stack text-search">
      <div className="card search-fields" role="search" onKeyDown={({ key }) => key === "Enter" && settle(terms)}>
        <Input label={t("Words", "关键词")} type="search" placeholder={t("All must occur, in any case", "多个词用空格分隔，须全部出现")} {...field("words")} />
        <Input label={t("Stock", "股票")} placeholder={t("Ticker or name", "代码或简称")} {...field("stock")} />
        <Select label={t("Corpus", "语料库")} choices={[{ value: "", label: t("All", "全部") }, ...corpora.map((value) => ({ value }))]} {...field("corpus")} />
        <Input label={t("From", "起始日")} type="date" {...field("from")} />
        <Input label={t("To", "截止日")} type="date" {...field("to")} />
      </div>
      <Failure message={found.error?.message} />
      {found.isPending && <Loading>{t("Searching…", "正在搜索…")}</Loading>}
      {found.data && !found.error && <Results result={found.data} busy={busy} onOffset={(offset) => setPage({ of: settled, offset })} />}
    </div>
  );
}

function Results({ result, busy, onOffset }: { result: SearchResult; busy: boolean; onOffset: (offset: number) => void }) {
  const { total, offset, unindexed } = result;
  const texts = result.texts ?? [];
  const range = `${count(offset + 1)}–${count(offset + texts.length)}`;
  const title = t("Texts found", "搜索结果");
  return (
    <section className="card stack" aria-label={title} aria-busy={busy}>
      <header className="row">
        <h2 role="status">{total === 0 ? t("No text matches", "没有匹配的文本") : t(`${range} of ${count(total)}, newest first`, `第 ${range} 条，共 ${count(total)} 条，由新到旧`)}</h2>
        <small className="grow">{unindexed > 0 && t("Searches get quicker once the new texts are indexed.", "新文本建好索引后，搜索会更快。")}</small>
        {total > pageLength && (
          <>
            <button disabled={offset === 0} onClick={() => onOffset(offset - pageLength)}>
              {t("Newer", "上一页")}
            </button>
            <button disabled={offset + pageLength >= total} onClick={() => onOffset(offset + pageLength)}>
              {t("Older", "下一页")}
            </button>
          </>
        )}
      </header>
      {total === 0 ? (
        <p className="muted">{t("Try fewer words, or clear the stock and the dates.", "请减少关键词，或清除股票和日期条件。")}</p>
      ) : (
        <ol key={offset} className="found-texts">
          {texts.map((text) => (
            <Found key={`${text.document} ${text.ticker}`} text={text} />
          ))}
        </ol>
      )}
    </section>
  );
}

function Found({ text }: { text: FoundText }) {
  const open = useOpenLink();
  const { document, ticker, date } = text;
  const [heading, body] = text.title?.length ? [text.title, text.body] : [text.body, null];
  const when = [date ?? t("Undated", "无日期"), text.time].filter(Boolean).join(" ");
  return (
    <li>
      <div>
        <p className="muted">{when}</p>
        {ticker && (
          <button className="plain" onClick={() => open({ ticker, date })}>
            {[ticker, text.name].filter(Boolean).join(" ")}
          </button>
        )}
      </div>
      <div>
        <button className="plain heading" onClick={() => open({ document, ticker, date })}>
          <Marked fragments={heading} />
        </button>
        <p className="muted">
          <Marked fragments={body} />
        </p>
      </div>
      <small>{[text.corpus, text.source, text.label && t(`label ${text.label}`, `标签 ${text.label}`)].filter(Boolean).join("\n")}</small>
    </li>
  );
}

function Marked({ fragments }: { fragments: Fragment[] | null }) {
  return fragments?.map(({ text, match }, i) => (match ? <mark key={i}>{text}</mark> : text));
}
